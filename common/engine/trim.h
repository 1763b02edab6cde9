// A part of a clip, with its sound. Its times count from 0 again.
#pragma once
#include "engine/clip.h"

// Leaves out what lies before `start`. The frame that shows then is shortened, or left out too if less than `shortest`
// of it remains, so that a steady rate stays steady. *origin is the input's time at which the result begins; if no
// frame is left, the result is empty and *origin is the input's end.
Clip *trim_start_clip(Clip *input, Ticks start, Ticks shortest, Ticks *origin, Error *error);

// Keeps the frames that begin within `length`, and `count` of them at most; TICKS_FOREVER and 0 set no limit. The last
// frame ends with the cut, unless that would leave it under `shortest`.
Clip *trim_end_clip(Clip *input, Ticks length, int count, Ticks shortest, Error *error);
