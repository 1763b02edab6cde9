// An effect as a value: a picture half, a sound half, or both. It works memory to memory; the engine brings sweeps,
// timing, mixing and threads, and the programs bring formats and batches.
//
// It is opened once, and then applied to one clip or more: one for each file of a batch, or for each of a generator's
// subjects. A batch's clips run in parallel.
#pragma once
#include "audio/sound.h"
#include "effect/host.h"
#include "image/blend.h"
#include "image/cuts.h"

enum { DEFAULT_FPS = 25, STATE_KEY_WORDS = 6 };

// What a frame depends on, besides its own input.
typedef enum {
    REMEMBERS_NOTHING,
    REMEMBERS_FIRST_FRAME, // its state comes from the first frame, and again from the first of each new size
    REMEMBERS_WINDOW,      // it looks at earlier input; see FrameJob.past
    REMEMBERS_OUTPUT       // each frame moves its state on, so they are rendered in order, and none is left out
} EffectMemory;

typedef enum {
    LENGTH_UNUSED,
    LENGTH_WANTED, // FrameJob.count is known unless the input is a pipe
    LENGTH_NEEDED  // it must be known, as for a sweep
} LengthUse;

// What the engine must know of a clip that an effect makes itself.
typedef struct {
    const char *layer_file; // the clip is this file as a layer, of any size; else NULL, and it has other frames
    bool goes_under;        // the layer is laid behind the input
    double layer_level;     // of the layer's sound in the output
    bool sets_length;       // the length that the user asks for is that of its output, and the input is not cut
    double input_share,
        input_extra;        // with that: an input that is made to order lasts this share of it, and these seconds
    int input_extra_frames; // and these frames
    bool gives_one_picture;
} ClipPlan;

// What `open` may decide.
typedef struct {
    bool reads_input; // true for a filter and false for a generator, until changed
    EffectMemory memory;
    double window_seconds; // how far back REMEMBERS_WINDOW looks
    LengthUse length_use;
    bool needs_still;      // on frame 0, is_still is right and a lone picture's count is 1; it waits for frame 1
    bool listens;          // FrameJob.music is wanted, where there is sound
    bool changes_sound;    // the sound half is to be used
    BlendMode layer_mode;  // how it is laid on as a layer, unless the user says
    bool finds_subject;    // FrameInfo.subject is wanted
    bool crops_on_subject; // the shape keeps the subject, unless the user says
    bool moves_picture;    // so the input's subject is not the output's
    bool looks_for_cuts;   // FrameJob.cuts is wanted, for which the input's opening is read twice
    const char *side_file; // a second clip, played in a loop, for FrameJob.side; a lone picture gets its length
    TextList sound_files;  // for SoundPlace.read_files
    ClipPlan clip;         // for an effect with make_clip

    // For an effect that reads signals itself: an option whose text has each need, or NULL. It counts as a sweep's.
    const Option *needed_by[NEED_KINDS];

    int frames;        // the default number of frames; 0 for none
    double seconds;    // with `frames`: the default length, which replaces it once the frame rate is known
    bool may_be_still; // the default gives way to one frame where the output holds no more

    const char *text_extension; // the output is text in FrameExtras.encoded; a batch's files get this extension
    bool text_is_document;      // each frame's text is a whole file, so a file cannot take two

    // A generator's: one after another, or in a batch one file each, by these names. A filter's are its input files,
    // in place of the operands.
    TextList subjects;
} EffectPlan;

typedef struct {
    const EffectHost *host;
    const void *params;      // with sweeps at their first key
    void *shared;            // shared_size zeroed bytes for all its clips; read-only once `open` returns
    bool has_length;         // the user said how many frames to make, or for how long
    bool has_audio;          // the user named a sound file
    const char *text_format; // the one of Effect.text_formats that the output asks for, or NULL
    EffectPlan plan;
} EffectSetup;

typedef enum { EASE_LINEAR, EASE_SMOOTH } Ease;

// The options that every picture tool has, at one frame.
typedef struct {
    int quality;
    Ease ease;
    Color background;
    double dpi; // 0 if the user gave none
    bool is_lenient;
} CommonValues;

// What is wanted of a frame. A zeroed one wants nothing: the frame is only passed, on the way to later ones.
typedef struct {
    bool pixels;
    bool source_jpeg;  // FrameExtras.source_jpeg, if there is one; unless `pixels` is set, it is enough
    bool encoded_jpeg; // the output is JPEG, so FrameExtras.encoded will do in place of pixels
    bool deep;         // the output has 16 bits, so FrameExtras.deep is welcome
    Size fit;          // if not 0x0, the frame will be shrunk to fit this, and may come so
} FrameNeeds;

static inline bool needs_picture(FrameNeeds needs) {
    return needs.pixels || needs.source_jpeg;
}

// The frames during which a stage shows: all of them, or the span of --during that is nearest.
typedef struct {
    int index, count; // the frame's place, negative before the span; `count` is 0 if unknown
    double start;     // seconds
} FrameSpan;

// Where a sound half begins, and what the engine offers it until it stops.
typedef struct {
    double start, end; // seconds: its first sample, and the input's end, which is INFINITY unless the length is known

    // Appends the next samples of the sum of EffectPlan.sound_files, each played in a loop. NULL if there are none.
    bool (*read_files)(void *context, size_t length, Sound *sound, Error *error);
    void *context;
} SoundPlace;

// One frame's work.
typedef struct FrameJob FrameJob;
struct FrameJob {
    const EffectHost *host;
    const void *params; // with sweeps at this frame
    const void *shared;
    void *state; // see Effect.state_size
    uint64_t seed;
    CommonValues common;

    const char *name;      // of the input file ("-" for standard input) or of the subject; NULL if there is neither
    const char *label;     // the same for messages
    int subject;           // which of a generator's, or which variant of a filter's file
    int index, count;      // in the clip; `count` is 0 if unknown
    double start, seconds; // when the frame appears, and for how long
    double input_start;    // `start` by the input's own clock, which differs once the user has cut its beginning
    FrameSpan span;
    const FrameInfo *info;   // the input's
    const Music *music;      // what the sound does during the frame; NULL if there is none, or nothing listens
    const SoundPlace *sound; // for SoundHalf.start
    bool first;              // the first that the stage was asked for, or frame 0 of one that remembers it
    bool is_layer;           // it draws at `in_size` on a clear ground

    FrameNeeds needs;         // with no `pixels`, an effect that remembers only moves its state on
    Size in_size;             // 0x0 for a generator that is no layer
    const Frame *in;          // NULL for one of those
    const Frame *const *past; // for REMEMBERS_WINDOW: the input's frames before this one, oldest first
    int past_count;
    const Frame *side; // the frame of EffectPlan.side_file that shows at this time, at its own size
    CutOutlook cuts;
    Frame *out; // to be shaped by the effect. It has empty extras, which the effect may fill.

    // Fills `params` as they are at another frame of the clip.
    void (*params_at)(const FrameJob *job, int index, void *params);
    const void *stage;
};

// What a state was made from. Frames with equal keys can share it.
typedef struct {
    uint64_t words[STATE_KEY_WORDS];
} StateKey;

// The sound half. Each job has the parameters and the times of the frame that the samples go with, and no pictures;
// its state is state_size bytes, zeroed before `start`. Calls come in order, and after a jump in time it starts afresh.
// All but `flow` are optional.
typedef struct {
    size_t state_size;
    bool (*start)(const FrameJob *job, int rate, int channels, Error *error);
    // Takes the next samples, and appends those that are ready. Sample n of the output shows when sample n of the
    // input would have, so an effect that looks ahead gives fewer at first.
    bool (*flow)(const FrameJob *job, const Sound *in, Sound *out, Error *error);
    // After the last samples: appends what is still held, and any tail, which is dropped if there is a picture.
    bool (*drain)(const FrameJob *job, Sound *out, Error *error);
    void (*stop)(void *state);
} SoundHalf;

struct Clip;
struct StageUse;

// All callbacks are optional. With no `render`, pictures pass untouched.
typedef struct {
    Command command;
    bool is_generator;            // reads no pictures unless `open` says so
    bool operands_are_files;      // so in a look they are relative to it
    const char *batch_extensions; // with that: a batch takes folders too, and these are the subjects in them
    const char *text_formats;     // extensions of the kinds of text that it can write. Lists are parted by spaces.
    bool takes_jpeg;              // a source JPEG will do in place of pixels; also makes JPEG the default format

    // `open` makes the plan and fills what all clips share. `close` frees that, even if `open` failed.
    size_t shared_size;
    bool (*open)(EffectSetup *setup, Error *error);
    void (*close)(void *shared);

    // The one way to keep anything from frame to frame. A state is state_size zeroed bytes that `prepare` has filled.
    // The engine keeps it while `state_key` stays the same and no option is set anew, and then calls `free_state`,
    // even if `prepare` failed. `render` may change it only under REMEMBERS_OUTPUT, or before it has settled.
    size_t state_size;
    StateKey (*state_key)(const FrameJob *job);
    bool (*prepare)(const FrameJob *job, Error *error);
    void (*free_state)(void *state);

    // For REMEMBERS_FIRST_FRAME, after `render`: whether the state is final. Until it is, as through an opening fade,
    // frames come in order.
    bool (*has_settled)(const FrameJob *job);

    // For a filter that can make several results of one file, each of which a batch writes: whether the file has a
    // result of this number, from 0, and what its output is called (NULL if nothing says). See FrameJob.subject.
    bool (*find_variant)(const void *shared, const char *path, int number, const char **output);

    // For a generator that is a layer: gives the parameters that the user left alone this size and a clear ground.
    void (*make_layer)(void *params, const OptionStates *states, Size size);

    // What `render` will make of job->in_size, and about how many bytes it needs beside its frames. They are asked
    // before the work, to check limits and bound memory, so the job has no frames or state. The default size is the
    // input's.
    Size (*output_size)(const FrameJob *job);
    double (*work_bytes)(const FrameJob *job);

    // Called from several threads at once, unless frames come in order. It may use the pool.
    bool (*render)(FrameJob *job, Error *error);

    SoundHalf sound;

    // In place of both halves, for an effect that changes which frames there are or brings a clip of its own. It
    // takes over `input`; see engine/clip.h. It copies what it keeps of `use`.
    struct Clip *(*make_clip)(struct Clip *input, const struct StageUse *use, Error *error);
} Effect;

// Makes `out` the input, without a copy where it can, for an effect that works in place. `in` then points at `out`.
bool frame_job_take_input(FrameJob *job, Error *error);

// Where an effect puts its text, or its JPEG file.
static inline Buffer *frame_job_encoded(const FrameJob *job) {
    return &job->out->extras->encoded;
}

// Where it may put its picture at 16 bits; NULL unless the output has them.
static inline Buffer *frame_job_deep(const FrameJob *job) {
    return job->needs.deep ? &job->out->extras->deep : NULL;
}

// The share of its time that a gradual reveal takes.
#define REVEAL_SHARE_OF_FRAMES 0.6

// How far a gradual reveal has come in the job's span, 0..1. It is over in time to leave some frames for reading.
double frame_job_revealed(const FrameJob *job);
