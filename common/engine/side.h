// One clip's pictures at the times of another's frames: a matte, or the ground of a layer.
#pragma once
#include "engine/clip.h"

// The times and the sound are those of `timing`. A side that has timing of its own keeps to the input's clock, and any
// other goes frame by frame. It begins `delay` late. Its first and last pictures are held.
Clip *side_clip(Clip *timing, Clip *side, Ticks delay, Error *error);
