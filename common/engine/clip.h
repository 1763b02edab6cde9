// Everything with frames is a clip: a file, a still, a trim, a join, a stage, a layer. It is asked what frame n is,
// for frame n, or for a span of its sound, in any order if it can seek.
//
// One thread at a time calls a clip, and so the clips that it is made from; the requests that it returns are what runs
// in parallel. They must be done, or dropped, before it is closed. Clips are counted. A function that makes one takes
// over the references that it is given, and fails if one of them is NULL.
#pragma once
#include "effect/effect.h"
#include "engine/request.h"

// The two readers of a clip's sound, which go on independently.
typedef enum { SOUND_FOR_OUTPUT, SOUND_FOR_FOLLOWERS, SOUND_USES } SoundUse;

typedef struct {
    int rate, channels; // both 0 if there is no sound
} SoundFormat;

// Spans that follow on from each other are the quick way to read.
typedef struct {
    SoundUse use;
    Ticks start;
    size_t length; // samples that are always given: silence where the sound has none
    size_t tail;   // for the last span: up to this many more, if the sound goes on
} SoundSpan;

typedef struct Clip Clip;

// Each is described by its clip_ function below. One that is NULL passes the call on to the clip's input.
typedef struct {
    bool (*describe)(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error);
    Request *(*request)(Clip *clip, int index, FrameNeeds needs, Error *error);
    bool (*open_sound)(Clip *clip, SoundUse use, SoundFormat *format, Error *error);
    bool (*read_sound)(Clip *clip, SoundSpan span, Sound *sound, Error *error);
    void (*rest)(Clip *clip);
    void (*close)(Clip *clip); // frees what it holds besides its input
} ClipKind;

// The first member of each kind's own struct.
struct Clip {
    const ClipKind *kind;
    Clip *input; // or NULL
    int users;
    int count;              // the frames that it has, or was asked to have; 0 if unknown
    bool can_seek;          // else frames must be asked for or passed in order, and it keeps only the last two
    bool needs_every_frame; // a jump ahead costs the frames between
    bool changes_sound;     // from that of its source
};

// `size` zeroed bytes that begin with a Clip like `input`. That may be NULL only if `kind` passes nothing on.
void *clip_new(const ClipKind *kind, size_t size, Clip *input, Error *error);

Clip *clip_ref(Clip *clip);

// It may be NULL.
void clip_release(Clip *clip);

// Sets *exists to false past the last frame.
bool clip_describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error);

// The same for a frame that must exist.
bool clip_info(Clip *clip, int index, FrameInfo *info, Error *error);

// For a frame that exists.
Request *clip_request(Clip *clip, int index, FrameNeeds needs, Error *error);

// A kind's `request`, where it changes only what is told of its input's frames.
Request *clip_request_as_described(Clip *clip, int index, FrameNeeds needs, Error *error);

// Requests a frame's pixels and waits for them.
bool clip_get_frame(Clip *clip, int index, Frame *frame, Error *error);

// Describes the frame that shows at a time, or the last. The search begins at *index, which must exist, and sets it.
bool clip_find_time(Clip *clip, Ticks time, int *index, FrameInfo *info, Error *error);

// Counts the frames by describing them all.
bool clip_measure(Clip *clip, int *count, Error *error);

// Readies one reader of the sound. For a pipe the first call must come before frame 1 is described.
bool clip_open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error);

// Appends a span at the rate and channels of `sound`, which stay the same for each use.
bool clip_read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error);

// The sound that goes with a frame.
SoundSpan clip_frame_span(const FrameInfo *info, SoundUse use, int rate);

// Says that the clip will not be used for a while, so that it can close its files.
void clip_rest(Clip *clip);
