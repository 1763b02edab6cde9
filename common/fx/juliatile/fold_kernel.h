// The inner loop of fold_render.
#pragma once
#include "base/cpu.h"
#include "fx/juliatile/fold.h"

typedef struct {
    Fold fold;
    Pyramid source;
    Frame out;
    double across[2]; // the step on the plane from one output pixel to the next
    double texels;    // source pixels in one unit of the plane
    double footprint; // source pixels that one sample covers where the map's derivative is 1
} FoldJob;

KERNEL_DECLARE(void, fold_rows, (void *job, int top, int bottom));
