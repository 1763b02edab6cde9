// The inner loops of yuv.h.
#pragma once
#include "base/cpu.h"
#include "image/color/yuv.h"

typedef struct {
    Frame frame;
    uint8_t *y, *cb, *cr; // no chroma planes for mono
    int chroma_width, shift_x, shift_y;
    float red_share, blue_share;         // of luma
    float black, luma_gain, chroma_gain; // stored level = black + gain * level
} YuvPlanes;

// Both work on rows [top, bottom) of the chroma planes, and on the rows of luma that these cover.
KERNEL_DECLARE(void, yuv_decode_rows, (void *planes, int top, int bottom));
KERNEL_DECLARE(void, yuv_encode_rows, (void *planes, int top, int bottom));
