// What one stage is told about one frame: its parameters and the shared options, with their sweeps at that frame.
#pragma once
#include "run/timeline.h"

// One frame on its way in.
typedef struct {
    FrameSlot slot;
    int count;       // of the sequence's frames; 0 if unknown
    bool first;      // no frame has been rendered, and none will be until this one is
    bool skipped;    // it only moves sequential effects on
    Size size;       // 0x0 for a generator
    Frame *frame;    // NULL for a generator, and when `jpeg` is enough
    bool is_spare;   // the frame may be used up
    Buffer *jpeg;    // the input's own bytes, for a first stage that takes them
    bool takes_jpeg; // the output can be a JPEG file that the last stage makes
} ChainInput;

// FrameJob.driver points to one of these.
typedef struct {
    const ImageRun *run;
    const Stage *stage;
    const ChainInput *input;
    int item;
    StageOptions options; // the stage's own; its shape and mix are empty if it has none
} StageCall;

// The run's options at this frame.
ImageOptions stage_job_run_options(const ImageRun *run, const ChainInput *input);

// All of a job but its frames and its state. It points to `call`, whose options it sets, and to `params`, which it
// fills.
FrameJob stage_job_describe(StageCall *call, void *params);
