// Draws a text room map with a sheet of tiles.
#pragma once
#include "image/image_effect.h"

extern const ImageEffect tilemap_effect;
