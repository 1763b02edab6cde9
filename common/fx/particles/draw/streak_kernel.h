// The fast way to draw: points of added light in a flat scene seen head on.
#pragma once
#include "base/cpu.h"
#include "fx/particles/draw/canvas.h"

// Fills whole vectors of `streaks` and `spans` for one chunk.
KERNEL_DECLARE(void, particles_make_streaks,
               (const World *world, Size size, int chunk, const uint32_t *colors, Streak *streaks, BandSpan *spans));

// Draws what falls in rows [top, bottom). A streak's light is the same however long it is.
KERNEL_DECLARE(void, particles_draw_streaks,
               (const Canvas *canvas, const Streak *streaks, int count, int top, int bottom));
