// Enlarges the shaded fluid onto its backdrop.
#pragma once
#include "base/cpu.h"
#include "image/frame.h"

#define LIQUID_OUTLINE 96.0f

typedef struct {
    const Frame *shaded, *backdrop;
    Frame *out;
} Enlarging;

KERNEL_DECLARE(void, liquid_enlarge_rows, (void *enlarging, int top, int bottom));
