// The inner loop of screen_apply.
#pragma once
#include "base/cpu.h"
#include "fx/ntscify/params.h"

typedef struct {
    Screen screen;
    int pitch;
    Frame from, to;
    Frame halo; // a small blurred copy, if there is glow
} ScreenJob;

KERNEL_DECLARE(void, screen_rows, (void *job, int top, int bottom));
