// Spot functions, for kernels. A screen is a landscape with slopes of about 1, measured in cells, and ink fills it up
// to a level. So the height above that level is also the distance from the dot's edge, which makes the edge smooth.
#pragma once
#include "base/simd.h"
#include "fx/halftone/dot.h"
#include "fx/halftone/noise.h"

SIMD_INLINE f32x8 grain_height(const uint32_t *grain, f32x8 u, f32x8 v) {
    f32x8 x = u * (float)NOISE_GRAIN_SIZE, y = v * (float)NOISE_GRAIN_SIZE;
    f32x8 left = f32x8_floor(x), top = f32x8_floor(y);
    i32x8 at = (i32x8_from(top) & (NOISE_SIDE - 1)) * NOISE_SIDE + (i32x8_from(left) & (NOISE_SIDE - 1));
    i32x8 corners = i32x8_gather(grain, at * (int)sizeof *grain);
    f32x8 above = f32x8_from(corners & 255), below = f32x8_from(corners >> 16 & 255);
    above += (f32x8_from(corners >> 8 & 255) - above) * (x - left);
    below += (f32x8_from(corners >> 24 & 255) - below) * (x - left);
    return (above + (below - above) * (y - top)) * (1 / 255.0f);
}

// Within 0..1, at a place in cells.
SIMD_INLINE f32x8 spot_height(Dot dot, const uint32_t *grain, f32x8 u, f32x8 v) {
    if (dot == DOT_GRAIN)
        return grain_height(grain, u, v);
    u = f32x8_abs(u - f32x8_floor(u) - 0.5f);
    v = f32x8_abs(v - f32x8_floor(v) - 0.5f);
    if (dot == DOT_ROUND)
        return f32x8_sqrt(u * u + v * v);
    return dot == DOT_SQUARE ? f32x8_max(u, v) : v;
}
