// The inner loop of screen_apply.
#pragma once
#include "base/cpu.h"
#include "fx/ntscify/params.h"

enum { SCREEN_LANES = 8 };

typedef struct {
    Screen screen;
    float pitch;    // pixels from one scanline to the next
    Frame from, to; // as wide as each other; if `from` is the lower, each of its rows is one scanline
    Frame halo;     // a small blurred copy, if there is glow
    float *mask;    // the share of light that it stops: each row of a tile as red, then green, then blue; or NULL
    Size mask_size; // the width is a multiple of SCREEN_LANES
} ScreenJob;

KERNEL_DECLARE(void, screen_rows, (void *screen_job, int top, int bottom));
