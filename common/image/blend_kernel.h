// The inner loops of blend.h. Each takes a BlendJob, whose frames have one size.
#pragma once
#include "base/cpu.h"
#include "image/blend.h"

typedef struct {
    const Frame *base, *top;
    BlendMode mode;
    const uint8_t *matte;
    float amount;
    size_t matte_stride;
} BlendJob;

KERNEL_DECLARE(void, blend_over_rows, (void *job, int first_row, int end_row));

// The top frame has alpha if the base has.
KERNEL_DECLARE(void, blend_fade_rows, (void *job, int first_row, int end_row));
