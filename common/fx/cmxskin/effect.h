// Recolours a picture with a colour matrix.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect cmxskin_effect;
