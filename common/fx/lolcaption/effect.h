// Puts captions on a picture.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect lolcaption_effect;
