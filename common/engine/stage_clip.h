// A clip through a stage's picture half, with no shaping or mixing. What the effect remembers decides which of the
// input's frames are asked for, and which of its own must wait for each other.
#pragma once
#include "engine/stage_job.h"

// The most that the earlier frames of one stage may take.
#define STAGE_WINDOW_MAX_BYTES 1e9

Clip *stage_clip(Clip *input, const StageUse *use, Error *error);
