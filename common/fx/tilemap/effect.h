// Draws a Tiled map or a text room, from above or from within.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect tilemap_effect;
