// A picture effect as a value. It renders one frame at a time, memory to memory; the driver brings formats, streams,
// batches, sweeps, timing and threads.
//
// A run is one or more sequences of frames: one for all the input files together, or one for each file of a batch, or
// one for each of a generator's items. Sequences of a batch run in parallel.
#pragma once
#include "audio/music.h"
#include "audio/sound.h"
#include "base/provenance.h"
#include "effect/effect.h"
#include "image/frame.h"

enum { DEFAULT_FPS = 25, STATE_KEY_WORDS = 6 };

// What `open` may decide about the run.
typedef struct {
    bool reads_input;   // true for a filter and false for a generator, until changed
    bool is_sequential; // a frame depends on the ones before it, so they are rendered in order, none left out
    bool needs_length;  // FrameJob.count must be known, as for a sweep
    bool needs_still;   // on frame 0, FrameJob.still is right and a lone picture's count is 1; it waits for frame 1
    bool listens;       // FrameJob.music is wanted, where the run has sound
    bool changes_sound; // ImageEffect.treat_sound is to be called
    int frames;         // the default number of frames; 0 for none
    double seconds;     // with `frames`: the default length, which replaces it once the frame rate is known
    bool may_be_still;  // the default gives way to one frame where the output holds no more

    const char *text_extension; // the output is text in FrameJob.bytes; a batch's files get this extension
    bool text_is_document;      // each frame's text is a whole file, so a file cannot take two
    TextList items;    // a generator's subjects: one after another, or in a batch one file each, by these names
    TextList pictures; // a filter's input files, in place of the operands

    // For a generator whose subjects are files: their extensions, parted by spaces. A batch then takes the operands as
    // files and folders, in place of `items`, and FrameJob.name is each file's path.
    const char *subject_extensions;
} ImagePlan;

typedef struct {
    const EffectHost *host;
    const void *params;      // with sweeps at their first key
    void *shared;            // shared_size zeroed bytes for the whole run; read-only once `open` returns
    bool has_frame_count;    // the user said how many frames to make, or for how long
    bool has_audio;          // the user named a sound file for the run
    const char *text_format; // the one of ImageEffect.text_formats that the output asks for, or NULL
    ImagePlan plan;
} ImageSetup;

// One frame's work.
typedef struct FrameJob FrameJob;
struct FrameJob {
    const EffectHost *host;
    const void *params; // with sweeps at this frame
    const void *shared;
    void *state; // see ImageEffect.state_size
    uint64_t seed;
    int quality;
    Color background;
    bool lenient; // keep what decodes of a damaged `jpeg`
    double dpi;   // that the output states; 0 if the user gave none. `render` may set it.
    bool eases;   // sweeps slow into and out of each key

    const char *name;      // of the input file ("-" for standard input) or of the item; NULL if there is neither
    const char *label;     // the same for messages
    int item;              // which of ImagePlan.items
    int index, count;      // in the sequence; `count` is 0 if unknown
    double start, seconds; // when the frame appears, and for how long
    double input_start;    // `start` by the input's own clock, which differs once the user has cut its beginning
    Date date;             // when the input was taken, or began to be
    const Music *music;    // what the sound does during the frame; NULL if there is none, or nothing listens
    bool first;            // no other frame of the sequence has been rendered, and none will be until this one is
    bool still;            // every frame of the sequence has this same input
    bool skipped;          // a sequential effect moves its state on, but no output is needed

    Size in_size;        // 0x0 for a generator
    uint64_t in_id;      // frames of a sequence that have the same one have the same input
    const Frame *in;     // NULL for a generator, and when `jpeg` is set
    const Buffer *jpeg;  // for takes_jpeg: the input's own bytes, if they need no turn, conversion, crop or fit
    const Frame *second; // from the option of kind ASSET_STREAM, whose last frame is held; NULL if it is not given
    uint64_t second_id;  // as `in_id`
    bool wants_jpeg;     // the output is JPEG, so the effect may put a file in `bytes` instead of filling `out`

    Frame *out;      // to be shaped by the effect
    Buffer *bytes;   // empty on entry
    Buffer *deep;    // NULL unless the output has 16 bits. The effect may then fill it too: `out` as uint16_t samples.
    bool is_indexed; // set by an effect whose `out` has a palette's few colours, for formats that can store it so
    Frame *spare;    // the input, if the driver has no more use for it; see frame_job_take_input

    // Fills `params` as they are at another frame of the sequence.
    void (*params_at)(const FrameJob *job, int index, void *params);
    const void *driver;
};

// What a state was made from. Frames with equal keys can share it.
typedef struct {
    uint64_t words[STATE_KEY_WORDS];
} StateKey;

// What a picture needs in order to carry the command that makes it again.
typedef struct {
    Buffer operands;     // each followed by a zero byte
    bool names_subject;  // they stand in for the options marked picks_subject
    bool is_in_sequence; // the frame's place must be given even if it is the only one
} RecipeSubject;

// All callbacks but `render` are optional.
typedef struct {
    Command command;
    bool is_generator;        // reads no pictures unless `open` says so
    const char *text_formats; // extensions of the kinds of text that it can write, parted by spaces
    bool takes_jpeg;          // see FrameJob.jpeg; also makes JPEG the default format

    // `open` makes the plan and fills what all sequences share. `close` frees that, even if `open` failed.
    size_t shared_size;
    bool (*open)(ImageSetup *setup, Error *error);
    void (*close)(void *shared);

    // The one way to keep anything from frame to frame. A state is state_size zeroed bytes that `prepare` has filled.
    // The driver keeps it for the sequence, or for as long as `state_key` stays the same, and then calls `free_state`,
    // even if `prepare` failed. `render` may change it only if the plan is sequential.
    size_t state_size;
    StateKey (*state_key)(const FrameJob *job);
    bool (*prepare)(const FrameJob *job, Error *error);
    void (*free_state)(void *state);

    // What `render` will make of job->in_size, and about how many bytes it needs beside its frames. They are asked
    // before the work, to check limits and bound memory, so the job has no frames or state. The default size is the
    // input's.
    Size (*output_size)(const FrameJob *job);
    double (*work_bytes)(const FrameJob *job);

    // Called from several threads at once unless the plan is sequential. It may use the pool.
    bool (*render)(FrameJob *job, Error *error);

    // Changes one frame's share of the sound in place, where the output has sound. Calls come in order, with the job's
    // parameters and times but no frames, and with sound_state_size bytes that are zeroed for each sequence.
    size_t sound_state_size;
    void (*treat_sound)(const FrameJob *job, void *sound_state, Sound *piece);

    // After `render`, for an effect whose pictures carry their recipe.
    bool (*describe_subject)(const FrameJob *job, RecipeSubject *subject, Error *error);
} ImageEffect;

// Makes `out` the input, without a copy where it can, for an effect that works in place. `in` then points at `out`.
bool frame_job_take_input(FrameJob *job, Error *error);

// How far a gradual reveal has come, 0..1. It is over in time to leave some frames for reading.
double frame_job_revealed(const FrameJob *job);
