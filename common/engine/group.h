// Stages that act as one, as those of a look do. A head stands before them. Its options shape their input and mix
// their result, and its strength is a signal for them.
#pragma once
#include "engine/stage_job.h"

// A head's effect. It is called look, and its option `stages` counts those after it that it takes in.
extern const Effect group_effect;

static inline bool stage_is_head(const Stage *stage) {
    return stage->effect == &group_effect;
}

int group_size(const Stage *head);

// Frames that tell their strength: the head's, times any that they had.
Clip *group_strength_clip(Clip *input, const StageUse *head, Error *error);

// The same frames with the strength that they have in `outside`.
Clip *group_leave_clip(Clip *input, Clip *outside, Error *error);
