// What a stage is told about one frame of one clip: its parameters and the shared options, with their sweeps there.
#pragma once
#include "engine/stage.h"

// Which of a generator's subjects a clip shows.
typedef struct {
    int index;
    const char *name; // NULL for the one that the plan lists
} Subject;

// A stage as it is applied to one clip.
typedef struct StageUse {
    const Stage *stage;
    int subject;
    MovingOptions own, chain;
    bool has_own_quality, has_own_background;
    const Music *music; // of every frame, for a generator that plans them all before the first; or NULL
    CutOutlook cuts;
    WantedLength length; // for the last stage whose plan sets the length
} StageUse;

// `count` is the clip's number of frames, or 0.
StageUse stage_use(const Stage *stage, Subject subject, int count);

// All of a job but its frames and its state. It points to `use`, to `info`, which is the input's, and to `params`,
// which it fills. `in_size` replaces the size that the info foresees.
FrameJob stage_job(const StageUse *use, const FrameInfo *info, Size in_size, void *params);
