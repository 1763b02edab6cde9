// Finds strange attractors, and draws them.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect attractor_effect;
