// Turns a picture into pixel art.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect pixelize_effect;
