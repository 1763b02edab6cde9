// Folds a picture through a Julia set.
#pragma once
#include "image/image_effect.h"

extern const ImageEffect juliatile_effect;
