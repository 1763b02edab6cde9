// A chain applied to one clip.
#pragma once
#include "engine/chain.h"
#include "engine/stage_job.h"

// The chain is open, and outlives the clip. For a generator, `input` is blank frames and `subject` says what to draw.
// The result's count is the one that sweeps go by.
Clip *chain_clip(Chain *chain, Clip *input, Subject subject, Error *error);

// chain_set, for a chain that has this clip and no other, while no request of it is waiting. The stage and those after
// it start afresh; those before keep their states and caches, unless what they know of the clip has changed.
bool chain_clip_set(Clip *clip, int stage, const char *option, const char *value, Error *error);

// chain_replace, in the same way.
bool chain_clip_replace(Clip *clip, int index, Stage *stage, Error *error);
