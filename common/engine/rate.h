// A clip at a steady frame rate. Its sound is not changed.
#pragma once
#include "engine/clip.h"

// Every frame is kept, so the speed changes. `origin` is the first one's input_time.
Clip *retime_clip(Clip *input, Ratio rate, Ticks origin, Error *error);

// Frames are dropped or repeated, so the length is kept. Each shows the last of the input's that begins before its
// middle, and there is always one.
Clip *resample_clip(Clip *input, Ratio rate, Error *error);
