// Builds a picture out of toy bricks.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect brickify_effect;
