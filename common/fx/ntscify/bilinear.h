// Bilinear samples of an RGB frame in 8-bit arithmetic, for kernels that need them faster than pixels_sample is.
#pragma once
#include "image/pixels.h"

typedef uint16_t u16x16 __attribute__((vector_size(32)));

// Of two sets of bytes, each in 16 bits. The share is in 256ths.
SIMD_INLINE u16x16 bilinear_blend(u16x16 a, u16x16 b, u16x16 share) {
    return ((a << 8) + (b - a) * share + 128) >> 8;
}

SIMD_INLINE u16x16 bilinear_share(f32x8 fraction) {
    i32x8 share = i32x8_from(fraction * 256);
    return (u16x16)(share | share << 16);
}

// Packed pixels, whose alpha is undefined. The frame is under 2 GB. Pixel centres lie at halves; the edges extend.
SIMD_INLINE i32x8 bilinear_rgb(const Frame *frame, f32x8 x, f32x8 y) {
    x = f32x8_clamp(x - 0.5f, 0, (float)(frame->width - 1));
    y = f32x8_clamp(y - 0.5f, 0, (float)(frame->height - 1));
    i32x8 left = i32x8_from(x), top = i32x8_from(y);
    u16x16 across = bilinear_share(x - f32x8_from(left)), down = bilinear_share(y - f32x8_from(top));
    int stride = 3 * frame->width;
    i32x8 upper = top * stride + left * 3;
    i32x8 offsets[2] = {upper, upper + ((top < frame->height - 1) & stride)};
    u16x16 red_blue[2], green[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        i32x8 first, second;
        pixels_gather_pairs(frame->pixels, &offsets[i], 3, &first, &second);
        red_blue[i] = bilinear_blend((u16x16)first & 255, (u16x16)second & 255, across);
        green[i] = bilinear_blend((u16x16)first >> 8, (u16x16)second >> 8, across);
    }
    return (i32x8)(bilinear_blend(red_blue[0], red_blue[1], down) | bilinear_blend(green[0], green[1], down) << 8);
}
