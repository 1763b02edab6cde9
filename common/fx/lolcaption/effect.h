// Puts captions on a picture.
#pragma once
#include "image/image_effect.h"

extern const ImageEffect lolcaption_effect;
