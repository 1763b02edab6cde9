// A file as a layer that plays again and again.
#pragma once
#include "engine/clip.h"

// The times are those of `timing`, and the pictures and the sound those of `file`, from `delay` on.
Clip *loop_layer_clip(Clip *timing, Clip *file, Ticks delay, bool wants_sound, Error *error);
