// The inner loop of blur_plane.
#pragma once
#include "base/cpu.h"

#include <stddef.h>

enum { BLUR_LINES = 8, BLUR_PASSES = 3 };

// A box of 2 * radius + 1 whole samples and one more at each end with weight `edge`.
typedef struct {
    int radius;
    float edge;
} BlurBox;

// Samples of padding on each side of a line.
static inline int blur_margin(BlurBox box) {
    return (BLUR_PASSES + 1) * (box.radius + 1) + 1;
}

// Blurs up to BLUR_LINES lines of `length` samples. Samples are `step` floats apart and lines `spacing` apart.
// `scratch` holds 2 * BLUR_LINES * (length + 2 * margin) floats.
KERNEL_DECLARE(void, blur_lines,
               (float *first, int lines, int length, size_t step, size_t spacing, BlurBox box, float *scratch));
