// Operations on eight lines at once, one in each lane, for signal_kernel.c.
#pragma once
#include "fx/ntscify/colorspace.h"
#include "fx/ntscify/line_filter.h"
#include "image/pixels.h"
#include "image/resample.h"

// Three channels: luma and two of chroma, or red, green and blue.
typedef struct {
    f32x8 *c[3];
} Lines;

SIMD_INLINE void transpose(i32x8 v[LANES]) {
    i32x8 a[LANES], b[LANES];
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i += 2) {
        a[i] = (i32x8)__builtin_shufflevector((f32x8)v[i], (f32x8)v[i + 1], 0, 8, 1, 9, 4, 12, 5, 13);
        a[i + 1] = (i32x8)__builtin_shufflevector((f32x8)v[i], (f32x8)v[i + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
#pragma GCC unroll 4
    for (int i = 0; i < LANES / 2; i++) {
        int from = i / 2 * 4 + i % 2;
        b[2 * i] = __builtin_shufflevector(a[from], a[from + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        b[2 * i + 1] = __builtin_shufflevector(a[from], a[from + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
#pragma GCC unroll 4
    for (int i = 0; i < LANES / 2; i++) {
        v[i] = __builtin_shufflevector(b[i], b[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
        v[i + 4] = __builtin_shufflevector(b[i], b[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

// Reads eight RGB rows through a matrix. It fills up to seven samples past the width.
static inline void lines_load(Lines to, const uint8_t *const rows[LANES], int width, ChannelMatrix matrix) {
    for (int x = 0; x < width; x += LANES) {
        i32x8 packed[LANES];
#pragma GCC unroll 8
        EACH_LANE (lane)
            packed[lane] = pixels_load(rows[lane] + 3 * x, 3);
        transpose(packed);
        for (int i = 0; i < LANES; i++) {
            Pixels p = pixels_unpack(packed[i]);
#pragma GCC unroll 3
            for (int c = 0; c < 3; c++)
                to.c[c][x + i] = p.r * matrix.m[c][0] + p.g * matrix.m[c][1] + p.b * matrix.m[c][2];
        }
    }
}

typedef struct {
    f32x8 c[3];
} LineSample;

SIMD_INLINE LineSample resample_at(Lines from, const ResampleAxis *axis, int x) {
    const float *weights = axis->weights + (size_t)x * (size_t)axis->taps;
    f32x8 a = {0}, b = {0}, c = {0};
    for (int tap = 0, at = axis->first[x]; tap < axis->taps; tap++, at++) {
        a += from.c[0][at] * weights[tap];
        b += from.c[1][at] * weights[tap];
        c += from.c[2][at] * weights[tap];
    }
    return (LineSample){{a, b, c}};
}

// Repeats the end samples through the margins.
static inline void line_extend(f32x8 *line, int samples) {
    for (int i = 1; i <= SIGNAL_MARGIN; i++) {
        line[-i] = line[0];
        line[samples - 1 + i] = line[samples - 1];
    }
}

// Resamples to eight RGB rows, each through its own lane of `matrix`. Rows that are NULL are left out.
static inline void lines_store(uint8_t *const rows[LANES], int width, Lines from, ResampleAxis axis,
                               const LineSample matrix[3], float offset) {
    for (int x = 0; x < width; x += LANES) {
        i32x8 packed[LANES];
        for (int i = 0; i < LANES; i++) {
            LineSample s = resample_at(from, &axis, min_int(x + i, width - 1));
            f32x8 luma = s.c[0] * matrix[0].c[0] + offset;
            packed[i] = pixels_pack((Pixels){.r = luma + s.c[1] * matrix[0].c[1] + s.c[2] * matrix[0].c[2],
                                             .g = luma + s.c[1] * matrix[1].c[1] + s.c[2] * matrix[1].c[2],
                                             .b = luma + s.c[1] * matrix[2].c[1] + s.c[2] * matrix[2].c[2]});
        }
        transpose(packed);
#pragma GCC unroll 8
        EACH_LANE (lane)
            if (rows[lane])
                pixels_store(rows[lane] + 3 * x, 3, width - x, packed[lane]);
    }
}

// The filter as a (1, 2, 1) sum and two poles. The tiny constant keeps a decay out of the slow subnormal range.
SIMD_INLINE void lowpass_pass(f32x8 *const *lines, const Lowpass *filters, int channels, int first, int count,
                              int step) {
    f32x8 x1[3], pair[3], y1[3], y2[3], *at[3];
    Lowpass f[3];
#pragma GCC unroll 3
    for (int c = 0; c < channels; c++) {
        at[c] = lines[c] + first;
        f[c] = filters[c];
        x1[c] = y1[c] = y2[c] = *at[c];
        pair[c] = x1[c] * 2;
    }
    for (ptrdiff_t i = 0; i != (ptrdiff_t)count * step; i += step) {
#pragma GCC unroll 3
        for (int c = 0; c < channels; c++) {
            f32x8 x = at[c][i], sum = x + x1[c];
            f32x8 y = (sum + pair[c]) * f[c].gain + 1e-12f - y2[c] * f[c].a2 - y1[c] * f[c].a1;
            x1[c] = x;
            pair[c] = sum;
            y2[c] = y1[c];
            at[c][i] = y1[c] = y;
        }
    }
}

// Filters samples [first, end) in place, with no delay.
SIMD_INLINE void lines_lowpass(f32x8 *const *lines, const Lowpass *filters, int channels, int first, int end) {
    lowpass_pass(lines, filters, channels, first, end - first, 1);
    lowpass_pass(lines, filters, channels, end - 1, end - first, -1);
}

// Uniform in -1..1, from a xorshift generator in each lane.
SIMD_INLINE f32x8 next_noise(u32x8 *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return f32x8_from((i32x8)*state) * 0x1p-31f;
}

// More of the same from the generator's lower bits.
SIMD_INLINE f32x8 other_noise(u32x8 state, int shift) {
    return f32x8_from((i32x8)(state << shift)) * 0x1p-31f;
}
