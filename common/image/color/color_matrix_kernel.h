// The inner loop of color_matrix_apply.
#pragma once
#include "base/cpu.h"
#include "image/color/color_matrix.h"

typedef struct {
    float m[4][5];
    Shoulders shoulders;
    bool is_soft;
    Frame *frame;
} MatrixJob;

KERNEL_DECLARE_AVX512(void, color_matrix_rows, (void *job, int top, int bottom));
