// The inner loop of fold_render.
#pragma once
#include "base/cpu.h"
#include "fx/juliatile/fold.h"

enum { FOLD_RUN = 64 };

// Where a run of samples landed, in source pixels, and the square of the width that each covers there.
struct Landings {
    float x[FOLD_RUN], y[FOLD_RUN], spread[FOLD_RUN];
};

typedef struct {
    Fold fold;
    Pyramid source;
    Frame out;
    double across[2]; // the step on the plane from one output pixel to the next
    double texels;    // source pixels in one unit of the plane
    double footprint; // source pixels that one sample covers where the map's derivative is 1
    Landings *map;    // each row's runs in turn, or NULL
} FoldJob;

KERNEL_DECLARE_AVX512(void, fold_rows, (void *job, int top, int bottom));

// Fills the map, and reads no pixels.
KERNEL_DECLARE_AVX512(void, fold_map_rows, (void *job, int top, int bottom));
