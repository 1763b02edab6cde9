// Takes the frames of one sequence through a run's stages.
#pragma once
#include "codec/image_write.h"
#include "run/mixer.h"
#include "run/stage_job.h"
#include "run/state_slot.h"

// What a stage keeps for a sequence.
typedef struct {
    StateSlot state;
    SideStream second, mattes;
    void *sound_state;
} ChainStage;

typedef struct {
    const ImageRun *run;
    int item; // a generator's
    ChainStage *stages;
    SideStream mattes; // the run's own
    Sound untreated;
} Chain;

// What a stage keeps for one thread.
typedef struct {
    StateSlot state;
    void *params;
    SideFrame *second;
    Mixer mixer;
} WorkerStage;

typedef struct {
    Chain *chain;
    WorkerStage *stages;
    Frame between; // the output of one stage on its way to the next
    Mixer mixer;
} ChainWorker;

// Each fills a zeroed struct, which must be closed whatever the result.
bool chain_open(Chain *chain, const ImageRun *run, int item, Error *error);
void chain_close(Chain *chain);
bool chain_worker_open(ChainWorker *worker, Chain *chain, Error *error);
void chain_worker_close(ChainWorker *worker);

// Takes a frame's share of the second streams and mattes. Calls must come one at a time, in the order of the frames.
bool chain_take_side_frames(ChainWorker *worker, const FrameSlot *slot, Error *error);

// Foresees the size of the output, and the bytes that one frame's work needs.
Size chain_measure(ChainWorker *worker, const ChainInput *input, double *bytes);

// Fills picture->frame, or picture->bytes if the last stage makes the output itself.
bool chain_render(ChainWorker *worker, const ChainInput *input, Picture *picture, Error *error);

// Lets the stages change a frame's sound. Calls must come one at a time, in the order of the frames.
bool chain_treat_sound(ChainWorker *worker, const ChainInput *input, Sound *piece, Error *error);
