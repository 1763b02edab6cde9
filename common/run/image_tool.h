// The driver of every image filter and generator. A tool describes itself and renders one frame at a time; the driver
// brings formats, streams, batches, sweeps, timing, threads and the preview.
//
// A run is one or more sequences of frames: one for all the operands together, or one for each file of a batch, or
// one for each of a generator's items. Sequences of a batch run in parallel.
#pragma once
#include "cli/arguments.h"

// What `start` may decide about the run.
typedef struct {
    bool reads_input;  // true for a filter, false for a generator, until changed
    bool has_memory;   // a frame depends on the ones before it, so they are rendered in order, none left out
    bool needs_length; // Shot.count must be known, as for a sweep
    bool needs_still;  // on frame 0 Shot.still is right, and a lone picture's count is 1; it waits for frame 1
    int frames;        // the default for --frames; 0 for none
    double seconds;    // with `frames`: the default length, which replaces it once the frame rate is known

    const char *text_extension; // the output is text in Shot.bytes, not pictures; a batch's files get this extension
    Buffer answer;              // if `start` puts text here, it is the whole output

    // A generator's separate subjects: one after another in the output, or with -d one file each, by these names.
    const char *const *items;
    int item_count;

    char **operands; // files to work on in place of the command line's
    int operand_count;

    void *shared; // the tool's own, for the whole run; read-only once `start` returns
} Plan;

// One frame's work.
typedef struct {
    const Arguments *arguments;
    const void *params; // the tool's options, with sweeps at this frame
    const void *shared; // Plan.shared
    void *state;        // state_size zeroed bytes for this sequence; unless has_memory, read-only once `first` is false
    uint64_t seed;
    int quality;
    Color background;
    bool lenient;

    const char *name; // of the input file ("-" for standard input) or of the item; NULL if there is neither
    int item;
    int index, count;      // in the sequence; `count` is 0 if unknown
    double position;       // in the sweeps, 0..1
    double start, seconds; // when the frame appears, and for how long
    bool first;            // no other frame of the sequence has been rendered, and none will be until this one is
    bool still;            // every frame of the sequence has this same input
    bool skipped;          // before --frame-range: move the memory on; no output is needed

    const Frame *in;    // NULL for a generator, and when `jpeg` is set
    const Buffer *jpeg; // for takes_jpeg: the input's own bytes, if they need no turn, conversion, crop or fit
    bool wants_jpeg;    // the output is JPEG, so the tool may put a file in `bytes` instead of filling `out`

    Frame *out;      // to be shaped by the tool
    Buffer *bytes;   // empty on entry
    Buffer *comment; // empty on entry; a PNG carries it
    Frame *spare;    // the input, if the driver has no more use for it; see shot_take_input
} Shot;

typedef struct {
    Command command;
    size_t params_size, state_size;
    bool is_generator; // never reads pictures unless `start` says so
    bool takes_jpeg;   // see Shot.jpeg; also makes JPEG the default format

    // Optional. Checks the options, with sweeps at their first key, and loads what all sequences share.
    bool (*start)(const Arguments *arguments, const void *params, Plan *plan, Error *error);
    // Called from several threads at once unless the plan has memory. It may use the pool.
    bool (*render)(Shot *shot, Error *error);
    // Optional. Frees what a sequence's state holds.
    void (*close)(void *state);
    // Optional. Frees Plan.shared, if that was set, even when `start` failed. The default is free().
    void (*stop)(void *shared);
} ImageTool;

// Returns the exit status.
int image_tool_main(const ImageTool *tool, int argc, char **argv);

// Makes `out` the input, without a copy where it can, for a tool that works in place. `in` then points at `out`.
bool shot_take_input(Shot *shot, Error *error);

// How far a --reveal has come, 0..1. It is over in time to leave some frames for reading.
static inline double shot_revealed(const Shot *shot) {
    const double share_of_frames = 0.6;
    return shot->count < 2 || shot->index >= share_of_frames * (shot->count - 1)
               ? 1
               : shot->index / (share_of_frames * (shot->count - 1));
}
