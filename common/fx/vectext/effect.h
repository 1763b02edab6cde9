// Writes words in glowing vector strokes.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect vectext_effect;
