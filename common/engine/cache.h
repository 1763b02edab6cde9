// A clip that keeps what it last gave, so that several clips can read one input, or a host can ask again.
#pragma once
#include "engine/clip.h"

// Keeps the latest frames up to `bytes`, and always one; and the last seconds of the output's sound.
Clip *cache_clip(Clip *input, double bytes, Error *error);

// The same, for the latest `count` frames whatever their size.
Clip *cache_frames_clip(Clip *input, int count, Error *error);
