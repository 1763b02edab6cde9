// The inner loop of matte_mix.
#pragma once
#include "base/cpu.h"
#include "image/frame.h"

typedef struct {
    Frame *effect;
    const Frame *input;
    const uint8_t *matte;
    float amount;
} MatteMix;

KERNEL_DECLARE(void, matte_mix_rows, (void *mix, int top, int bottom));
