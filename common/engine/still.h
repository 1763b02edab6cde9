// Clips whose picture does not change.
#pragma once
#include "engine/clip.h"

// Frames with times and no pixels, for a generator to draw. `origin` is the first one's input_time.
Clip *blank_clip(int count, Ratio rate, Ticks origin, Error *error);

// The input, or if that turns out to be one frame, that frame for ever at `rate`. Unless `is_known` says so at once,
// frame 0 is not marked as still, so that it need not wait for the next.
Clip *still_clip(Clip *input, Ratio rate, bool is_known, Error *error);
