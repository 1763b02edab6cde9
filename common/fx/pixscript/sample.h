// Bilinear samples of a frame at eight places, for row_kernel.c. Places and colours are in 0..1.
#pragma once
#include "fx/pixscript/draw.h"
#include "fx/pixscript/lanes.h"
#include "image/pixels.h"

// Places are rounded to this many bits of a pixel, so that a pixel's centre gives that pixel exactly.
enum { SUBPIXEL_BITS = 10, SUBPIXELS = 1 << SUBPIXEL_BITS };

// A true division, so that 255 times the result is the level again.
SIMD_INLINE Pixels sample_unpack(i32x8 packed) {
    Pixels p = pixels_unpack(packed);
    return (Pixels){p.r / 255, p.g / 255, p.b / 255, p.a / 255};
}

// Brings a place into the picture, and counts it in subpixels from the first pixel's centre.
SIMD_INLINE i32x8 sample_place(f32x8 place, int size, Outside edges) {
    if (edges == OUTSIDE_MIRROR)
        place = f32x8_abs(place - 2 * lanes_floor(place * 0.5f + 0.5f));
    if (edges == OUTSIDE_WRAP)
        place -= lanes_floor(place);
    f32x8 subpixels = place * (float)(size * SUBPIXELS) + (0.5f - 0.5f * SUBPIXELS);
    if (edges == OUTSIDE_CLEAR || edges == OUTSIDE_WRAP)
        return i32x8_from(f32x8_floor(f32x8_clamp(subpixels, -SUBPIXELS, (float)(size * SUBPIXELS))));
    return i32x8_from(f32x8_clamp(subpixels, 0, (float)((size - 1) * SUBPIXELS)));
}

// The column or row that stands for one that may be just outside. `weight` becomes 0 if nothing does.
SIMD_INLINE i32x8 sample_index(i32x8 index, int size, Outside edges, f32x8 *weight) {
    if (edges == OUTSIDE_WRAP)
        index += ((index < 0) & size) - ((index >= size) & size);
    i32x8 inside = i32x8_clamp(index, 0, size - 1);
    if (edges == OUTSIDE_CLEAR)
        *weight = lanes_keep(inside == index, *weight);
    return inside;
}

// For any frame and edges. Pixels count by their alpha, plus a trace, which keeps the colour of clear ones.
SIMD_INLINE Pixels sample_any(const Frame *frame, Outside edges, f32x8 x, f32x8 y) {
    static const float TRACE = 1e-6f;
    i32x8 left = sample_place(x, frame->width, edges), top = sample_place(y, frame->height, edges);
    f32x8 across = f32x8_from(left & (SUBPIXELS - 1)) / SUBPIXELS, down = f32x8_from(top & (SUBPIXELS - 1)) / SUBPIXELS;
    Pixels sum = {0};
    f32x8 total = {0};
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        f32x8 weight = (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down);
        i32x8 column = sample_index((left >> SUBPIXEL_BITS) + corner % 2, frame->width, edges, &weight);
        i32x8 row = sample_index((top >> SUBPIXEL_BITS) + corner / 2, frame->height, edges, &weight);
        i32x8 packed = i32x8_gather(frame->pixels, (row * frame->width + column) * frame->channels);
        Pixels p = pixels_unpack(frame->channels == 4 ? packed : packed | (int32_t)0xff000000);
        sum.a += p.a * weight;
        weight *= p.a + TRACE;
        total += weight;
        sum.r += p.r * weight;
        sum.g += p.g * weight;
        sum.b += p.b * weight;
    }
    f32x8 gain = lanes_finite(1 / (255 * total));
    return (Pixels){sum.r * gain, sum.g * gain, sum.b * gain, sum.a / 255};
}

// Mixes the RGB pixel at each byte offset with the one after it, by the two 16-bit halves of `weights`.
SIMD_INLINE void sample_across(const uint8_t *pixels, const uint32_t *offsets, i32x8 weights, f32x8 *parts) {
#ifdef __AVX2__
    __m256i pairs[LANES], halves[2];
#pragma GCC unroll 8
    EACH_LANE (i)
        pairs[i] = _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)(pixels + offsets[i])));
    // Each pair becomes the bytes red, green, red, green; blue, 0, blue, 0.
    __m256i order = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 3, 4, 2, -1, 5, -1, 8, 9, 11, 12, 10, -1, 13, -1));
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        const __m256i *from = pairs + 2 * half;
        __m256i four = _mm256_blend_epi32(_mm256_blend_epi32(from[0], from[1], 0x0c),
                                          _mm256_blend_epi32(from[4], from[5], 0xc0), 0xf0);
        halves[half] = _mm256_shuffle_epi8(four, order);
    }
    __m256i red_green = (__m256i)_mm256_shuffle_ps((__m256)halves[0], (__m256)halves[1], _MM_SHUFFLE(2, 0, 2, 0));
    __m256i blue = (__m256i)_mm256_shuffle_ps((__m256)halves[0], (__m256)halves[1], _MM_SHUFFLE(3, 1, 3, 1));
    parts[PART_RED] = f32x8_from((i32x8)_mm256_madd_epi16(red_green & _mm256_set1_epi16(255), (__m256i)weights));
    parts[PART_GREEN] = f32x8_from((i32x8)_mm256_madd_epi16(_mm256_srli_epi16(red_green, 8), (__m256i)weights));
    parts[PART_BLUE] = f32x8_from((i32x8)_mm256_madd_epi16(blue, (__m256i)weights));
#else
    for (int part = 0; part < PART_ALPHA; part++) {
        EACH_LANE (i) {
            const uint8_t *level = pixels + offsets[i] + part;
            parts[part][i] = (float)(level[0] * (weights[i] & 0xffff) + level[3] * (weights[i] >> 16));
        }
    }
#endif
}

// Where eight samples lie in an RGB frame whose edges clamp or mirror, and how their four pixels count.
typedef struct {
    uint32_t offsets[LANES]; // of the upper left pixels, in bytes
    i32x8 across;
    f32x8 down;
} SamplePlan;

// The frame has two rows or more. At its right edge the neighbour has no weight, and the slack lets it be read.
SIMD_INLINE void sample_plan(const Frame *frame, i32x8 left, i32x8 top, SamplePlan *plan) {
    i32x8 across = left & (SUBPIXELS - 1), row = i32x8_min(top >> SUBPIXEL_BITS, i32x8_all(frame->height - 2));
    i32x8_store(plan->offsets, row * (int)frame->stride + (left >> SUBPIXEL_BITS) * 3);
    plan->across = across << 16 | (SUBPIXELS - across);
    plan->down = f32x8_from(top - (row << SUBPIXEL_BITS)) / SUBPIXELS;
}

// `is_on_row` says that `down` is 0 in every lane.
SIMD_INLINE Pixels sample_planned(const Frame *frame, const SamplePlan *plan, bool is_on_row) {
    const float scale = 1.0f / (255 * SUBPIXELS);
    f32x8 parts[PART_ALPHA], below[PART_ALPHA];
    sample_across(frame->pixels, plan->offsets, plan->across, parts);
    if (!is_on_row) {
        sample_across(frame->pixels + frame->stride, plan->offsets, plan->across, below);
#pragma GCC unroll 3
        for (int part = 0; part < PART_ALPHA; part++)
            parts[part] += (below[part] - parts[part]) * plan->down;
    }
    return (Pixels){parts[0] * scale, parts[1] * scale, parts[2] * scale, f32x8_all(1)};
}
