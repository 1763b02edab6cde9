// A screen, ranked: the level of its spot function at which the area of ink is a given cover.
#pragma once
#include "fx/halftone/dot.h"

#include <stdint.h>

enum { HEIGHT_BINS = 512, COVER_STEPS = 1024 };

typedef struct {
    Dot dot;
    const uint32_t *grain;     // a tile of noise.h, for DOT_GRAIN
    float shares[HEIGHT_BINS]; // of the area, by height
} SpotFunction;

SpotFunction spot_measure(Dot dot, const uint32_t *grain);

typedef struct {
    float levels[COVER_STEPS + 1]; // by cover
} Ranking;

// It allows for the smooth edges, so it depends on the pixels to a cell.
void spot_rank(const SpotFunction *spot, double cell_pixels, Ranking *ranking);
