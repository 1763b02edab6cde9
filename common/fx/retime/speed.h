// A clip at another speed, which may change as it goes, and may stop for a while. It reads its input forwards.
#pragma once
#include "engine/stage_job.h"

typedef struct {
    StageUse use;
    double (*speed_at)(const StageUse *use, const FrameInfo *info); // at a frame of the input
    Ticks freeze_at, freeze_length;                                 // by the input's clock; no length for none
    bool is_tape;
    bool keeps_sound; // the sound is a song that goes with the output as it is
} SpeedRule;

Clip *speed_clip(Clip *input, const SpeedRule *rule, Error *error);
