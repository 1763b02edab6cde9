// Corrupts a JPEG's bytes.
#pragma once
#include "image/image_effect.h"

extern const ImageEffect jpgglitch_effect;
