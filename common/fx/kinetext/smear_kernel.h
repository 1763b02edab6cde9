// Paints the mean of a word's poses while the shutter is open.
#pragma once
#include "base/cpu.h"
#include "image/frame.h"

enum { SMEAR_MAX_TAPS = 12 };

// One pose: a pixel x, y is at u = u0 + c x - s y, v = v0 + s x + c y in the word's planes.
typedef struct {
    float u0, v0, c, s;
    float left, top, right, bottom; // of the part that shows
    float weight;
} SmearTap;

typedef struct {
    const uint8_t *planes[4]; // see WordLevel
    int plane_count, width, height;
    Color ink;
    Rect area; // of the frame
    int tap_count;
    SmearTap taps[SMEAR_MAX_TAPS];
} Smear;

KERNEL_DECLARE_AVX512(void, smear_paint_row, (const Smear *smear, Frame *frame, int y));
