// The nearest-colour search of gif_palette_map.
#pragma once
#include "base/cpu.h"
#include "modules/gif/palette.h"

// The colour nearest to `rgb` other than `except`, as its squared distance times 256 plus its index.
KERNEL_DECLARE(int, gif_nearest, (const GifPalette *palette, const int rgb[3], int except));
