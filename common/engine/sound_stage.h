// A clip whose sound goes through a stage's sound half. Followers hear it unchanged.
#pragma once
#include "engine/stage_job.h"

Clip *sound_stage_clip(Clip *input, const StageUse *use, Error *error);
