// The inner loop of placement.h.
#pragma once
#include "base/cpu.h"
#include "image/frame.h"

// The middle of pixel x, y of `to` lies at origin + x * across + y * down in `from`.
typedef struct {
    Frame *to;
    const Frame *from;
    double origin[2], across[2], down[2];
    float rim_gain[2]; // pixels of `to` for each of `from`; the rim is drawn if `to` has alpha and these are not 0
} Warping;

KERNEL_DECLARE(void, placement_warp_rows, (void *warping, int top, int bottom));
