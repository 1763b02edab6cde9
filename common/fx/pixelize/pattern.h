// Threshold maps for ordered dithering, as one tile.
#pragma once
#include <stdint.h>

enum { PATTERN_SIDE = 64 };

// Thresholds lie between 0 and 1, evenly spread.
typedef struct {
    float at[PATTERN_SIDE][PATTERN_SIDE];
} DitherPattern;

// Bayer's matrix; `side` is a power of two.
void pattern_bayer(DitherPattern *pattern, int side);

// Each threshold in turn goes to the largest void that those before it left, as in Ulichney's void-and-cluster method.
void pattern_blue_noise(DitherPattern *pattern, uint64_t seed);
