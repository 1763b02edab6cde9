// The inner loop of lut_apply.
#pragma once
#include "base/cpu.h"
#include "image/color/lut.h"

typedef struct {
    const Lut *lut;
    Frame *frame;
} LutJob;

KERNEL_DECLARE(void, lut_rows, (void *job, int top, int bottom));
