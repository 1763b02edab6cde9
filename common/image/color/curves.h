// A table of levels for each of red, green and blue.
#pragma once
#include "image/frame.h"

typedef struct {
    uint8_t of[3][256];
} Curves;

// Works in place, and keeps alpha.
void curves_apply(const Curves *curves, Frame *frame);
