// Corrupts a JPEG's bytes.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect jpgglitch_effect;
