// The particles' colours. Both functions fill whole vectors for one chunk.
#pragma once
#include "base/cpu.h"
#include "fx/particles/motion/world.h"
#include "image/color/ramp.h"

typedef struct {
    const Ramp *ramp;
    bool tints_picture; // the image scene's source colour is the ramp at the picture's brightness, not its own
} Paint;

// Where each lies on the ramp, 0..1.
KERNEL_DECLARE(void, particles_tones, (const World *world, int chunk, float *tones));

// Each is 0xAABBGGRR; alpha fades in and out over a particle's life.
KERNEL_DECLARE(void, particles_colors, (const World *world, Paint paint, int chunk, uint32_t *colors));
