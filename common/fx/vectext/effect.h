// Writes words in glowing vector strokes.
#pragma once
#include "image/image_effect.h"

extern const ImageEffect vectext_effect;
