// Takes the frames of one sequence through a run's stages.
#pragma once
#include "codec/image_write.h"
#include "run/side_stream.h"
#include "run/state_slot.h"
#include "run/timeline.h"

// What a stage keeps for a sequence.
typedef struct {
    StateSlot state;
    SideStream second;
} ChainStage;

typedef struct {
    const ImageRun *run;
    int item; // a generator's
    ChainStage *stages;
} Chain;

// What a stage keeps for one thread.
typedef struct {
    StateSlot state;
    void *params;
    SideFrame *second;
} WorkerStage;

typedef struct {
    Chain *chain;
    WorkerStage *stages;
    Frame between; // the output of one stage on its way to the next
} ChainWorker;

// One frame on its way in.
typedef struct {
    FrameSlot slot;
    int count;     // of the sequence's frames; 0 if unknown
    bool first;    // no frame has been rendered, and none will be until this one is
    bool skipped;  // it only moves sequential effects on
    Size size;     // 0x0 for a generator
    Frame *frame;  // NULL for a generator, and when `jpeg` is set
    bool is_spare; // the frame may be used up
    Buffer *jpeg;  // the input's own bytes, for a first stage that takes them
    const Format *output;
} ChainInput;

// Each fills a zeroed struct, which must be closed whatever the result.
bool chain_open(Chain *chain, const ImageRun *run, int item, Error *error);
void chain_close(Chain *chain);
bool chain_worker_open(ChainWorker *worker, Chain *chain, Error *error);
void chain_worker_close(ChainWorker *worker);

// Takes a frame's share of the second streams. Calls must come one at a time, in the order of the frames.
bool chain_take_side_frames(ChainWorker *worker, const FrameSlot *slot, Error *error);

// Foresees the size of the output, and the bytes that one frame's work needs.
Size chain_measure(ChainWorker *worker, const ChainInput *input, double *bytes);

// The shared options, with sweeps at this frame.
ImageOptions chain_options(const ImageRun *run, const ChainInput *input);

// Fills picture->frame, or picture->bytes if the last stage makes the output itself.
bool chain_render(ChainWorker *worker, const ChainInput *input, Picture *picture, Error *error);
