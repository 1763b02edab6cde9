// Pulls a clip's frames, several at once, and hands them on in order. Each thread plans the next frame, makes it, and
// waits for its turn to write it; so a stage that must run in order holds up only itself. A fault takes its turn as a
// frame does, and the frames before it are written first.
#pragma once
#include "engine/clip.h"

// Where the frames go. Each thread has `scratch_size` zeroed bytes, which it passes to every step of its frame.
// All but `write` are optional.
typedef struct {
    FrameNeeds needs;
    size_t scratch_size;
    // In order, before the frame is made. No other thread uses the clip meanwhile, so this is where sound is read.
    bool (*begin)(void *context, void *scratch, const FrameInfo *info, Error *error);
    // In parallel.
    bool (*encode)(void *context, void *scratch, Frame *frame, Error *error);
    // In order.
    bool (*write)(void *context, void *scratch, const Frame *frame, Error *error);
    // In order, after a frame has been written or passed.
    void (*progress)(void *context, int index);
    void (*free_scratch)(void *scratch);
    void *context;
} FrameConsumer;

// Plays those frames of `range` that the clip has. *reached is where it stopped: the range's end, or the clip's.
bool playback_run(Clip *clip, Range range, const FrameConsumer *consumer, int *reached, Error *error);
