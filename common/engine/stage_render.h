// The work of one frame of a stage: finding its state, and calling the effect.
#pragma once
#include "engine/stage_job.h"
#include "engine/state.h"

// The state of a stage that remembers, which its frames move on in order. It is counted.
typedef struct {
    atomic_int users;
    State *state;
    atomic_int settled_at; // the frame since which the state is final, and frames need no order; -1 until then
} StateHistory;

// `state` may be NULL.
StateHistory *state_history_new(State *state, Error *error);
void state_history_release(StateHistory *history);

typedef struct {
    const StageUse *use;
    StateCache *states;    // for a stage that needs no history
    StateHistory *history; // else this
    FrameNeeds needs;
    bool is_first;
    int past_count; // the request's inputs are the frame, any side frame, and then this many earlier ones
    FrameInfo input_info;
} StageWork;

// Describes what the stage makes of a frame, and about how many bytes that takes.
bool stage_render_foresee(const StageUse *use, FrameInfo *info, double *bytes, Error *error);

// Plans the rendering of `input`, whose reference it takes over. Further inputs may be added.
Request *stage_render_request(const StageWork *work, Request *input, Error *error);
