// Draws the fluid as one lit surface. The blobs' Gaussians are summed on a grid (metaballs), which is shaded there and
// then enlarged, with the outline cut at the picture's own resolution.
#pragma once
#include "fx/particles/motion/world.h"
#include "image/color/ramp.h"

typedef struct {
    Size cells;
    float *planes; // see liquid.c
    Frame shaded;  // alpha is how much fluid there is, with the outline at LIQUID_OUTLINE
} Liquid;

// Call particles_liquid_close whatever the result.
bool particles_liquid_open(Liquid *liquid, const World *world, Size size, Error *error);
void particles_liquid_close(Liquid *liquid);

// `out` is shaped like `backdrop`.
bool particles_liquid_draw(Liquid *liquid, const World *world, const Ramp *ramp, const Frame *backdrop, Frame *out,
                           Error *error);
