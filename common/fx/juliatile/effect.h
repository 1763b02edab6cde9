// Folds a picture through a Julia set.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect juliatile_effect;
