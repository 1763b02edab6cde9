// The inner loop of resample.
#pragma once
#include "base/cpu.h"
#include "image/resample.h"

typedef struct {
    Frame *to;
    const Frame *from;
    ResampleAxis across, down;
} Resampling;

// Makes output row y. `line` is scratch for from->width * channels floats, rounded up to whole vectors.
KERNEL_DECLARE_AVX512(void, resample_row, (const Resampling *job, int y, float *line));

// The same for an RGB picture whose sides are exactly halved by area: each pixel is the mean of four.
KERNEL_DECLARE_AVX512(void, resample_halve_rows, (void *resampling, int top, int bottom));
