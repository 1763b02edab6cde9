// Takes a swarm's points to the cells of a histogram.
#pragma once
#include "fx/attractor/draw/view.h"
#include "fx/attractor/orbit/orbit_kernel.h"

// A point's colour is a whole number up to this. Dither keeps the mean of many exact.
enum { PLOT_TINTS = 16 };

typedef struct {
    int32_t cells[ORBITS]; // counted across, then down; a point outside gets one of the ORBITS cells after the last
    int32_t tints[ORBITS]; // unless the colour is by density
} Plot;

// `phase` varies the dither.
KERNEL_DECLARE_AVX512(void, plot_points,
                      (const Lens *lens, const Orbits *before, const Orbits *now, int phase, Plot *plot));
