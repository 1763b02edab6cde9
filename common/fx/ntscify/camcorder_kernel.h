// The inner loops of camcorder_film.
#pragma once
#include "base/cpu.h"
#include "image/frame.h"

// Pixels along a side of one cell of bloom: a vector's worth.
enum { BLOOM_CELL = 8 };

// The middle of `to` shows (middle_x, middle_y) of `from`; the rest gives the steps from there, in pixels of `from`.
typedef struct {
    Frame from, to;
    float middle_x, middle_y;
    float zoom, x_per_y, y_per_x;
} ShakeJob;

typedef struct {
    Frame from, to;
    float gain[3];
    float black[3]; // levels
    float halo_gain;
    Size halo_reach; // pixels
    float *bloom;    // levels to add, for each cell
    Size bloom_cells;
} ExposureJob;

KERNEL_DECLARE(void, camcorder_shake_rows, (void *shake_job, int top, int bottom));
KERNEL_DECLARE(void, camcorder_expose_rows, (void *exposure_job, int top, int bottom));
