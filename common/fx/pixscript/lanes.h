// The language's functions on eight floats, for row_kernel.c. param/formula/evaluate.c has them on doubles.
// The polynomials are Taylor's, cut off where a float cannot tell. Every argument is finite.
#pragma once
#include "base/simd.h"
#include "param/formula/noise.h"

#include <float.h>

#define LANES_WHOLE 0x1p23f // a float of this size has no fraction

SIMD_INLINE f32x8 lanes_keep(i32x8 mask, f32x8 v) {
    return (f32x8)(mask & (i32x8)v);
}

SIMD_INLINE f32x8 lanes_finite(f32x8 v) {
    return lanes_keep(f32x8_abs(v) <= FLT_MAX, v);
}

SIMD_INLINE f32x8 lanes_truth(i32x8 mask) {
    return lanes_keep(mask, f32x8_all(1));
}

// Negates the lanes in which `whole` is odd.
SIMD_INLINE f32x8 lanes_flip(f32x8 v, i32x8 whole) {
    return (f32x8)((u32x8)v ^ (u32x8)whole << 31);
}

// Of any float. A zero may come out with either sign, which no function here can tell.
SIMD_INLINE f32x8 lanes_floor(f32x8 v) {
#ifdef __AVX2__
    return f32x8_floor(v);
#else
    return f32x8_select(f32x8_abs(v) < LANES_WHOLE, f32x8_floor(f32x8_clamp(v, -LANES_WHOLE, LANES_WHOLE)), v);
#endif
}

// Rounding could leave a trace of the wrong sign where `a` is a multiple of `b`.
SIMD_INLINE f32x8 lanes_modulo(f32x8 a, f32x8 b) {
    f32x8 rest = lanes_finite(a - b * lanes_floor(a / b));
    return lanes_keep((rest < 0) == (b < 0), rest);
}

// sin(v + quarters * pi / 2). Quarter turns are taken off in three pieces, as Cody and Waite do.
SIMD_INLINE f32x8 lanes_sine(f32x8 v, int quarters) {
    v = f32x8_clamp(v, -LANES_WHOLE, LANES_WHOLE);
    f32x8 k = f32x8_floor(v * (float)M_2_PI + 0.5f);
    f32x8 r = v - k * 1.5703125f - k * 4.83751297e-4f - k * 7.54978995e-8f, r2 = f32x8_min(r * r, f32x8_all(1));
    f32x8 sine = r + r * r2 * (-1 / 6.0f + r2 * (1 / 120.0f + r2 * (-1 / 5040.0f + r2 * (1 / 362880.0f))));
    f32x8 cosine = 1 + r2 * (-0.5f + r2 * (1 / 24.0f + r2 * (-1 / 720.0f + r2 * (1 / 40320.0f))));
    i32x8 quadrant = i32x8_from(k) + quarters;
    return lanes_flip(f32x8_select((quadrant & 1) == 0, sine, cosine), quadrant >> 1);
}

// 0 where it would overflow or be tiny.
SIMD_INLINE f32x8 lanes_exp(f32x8 v) {
    f32x8 held = f32x8_clamp(v, -87, 88);
    f32x8 doublings = f32x8_floor(held * (float)M_LOG2E + 0.5f);
    f32x8 r = held - doublings * 0.693359375f + doublings * 2.12194440e-4f;
    f32x8 sum = 1 + r * (1 + r * (0.5f + r * (1 / 6.0f + r * (1 / 24.0f + r * (1 / 120.0f + r * (1 / 720.0f))))));
    return lanes_keep(held == v, sum * (f32x8)((i32x8_from(doublings) + 127) << 23));
}

// The mantissa m is taken from 1/sqrt(2) to sqrt(2), and its logarithm is 2 atanh((m - 1) / (m + 1)).
SIMD_INLINE f32x8 lanes_log(f32x8 v) {
    enum { ROOT_HALF_BITS = 0x3f3504f3, MANTISSA_MASK = 0x7fffff };
    i32x8 bits = (i32x8)f32x8_abs(v) - ROOT_HALF_BITS;
    f32x8 mantissa = (f32x8)((bits & MANTISSA_MASK) + ROOT_HALF_BITS);
    f32x8 s = (mantissa - 1) / (mantissa + 1), s2 = s * s;
    f32x8 sum = s * (2 + s2 * (2 / 3.0f + s2 * (2 / 5.0f + s2 * (2 / 7.0f))));
    return lanes_keep(v > 0, f32x8_from(bits >> 23) * (float)M_LN2 + sum);
}

// A negative base has only whole powers.
SIMD_INLINE f32x8 lanes_power(f32x8 base, f32x8 exponent) {
    f32x8 size = lanes_exp(exponent * lanes_log(f32x8_abs(base)));
    i32x8 is_negative = base < 0;
    i32x8 is_real = (base > 0) | (is_negative & (lanes_floor(exponent) == exponent)) | (exponent == 0);
    i32x8 whole = i32x8_from(f32x8_clamp(exponent, -2 * LANES_WHOLE, 2 * LANES_WHOLE));
    return lanes_keep(is_real, lanes_flip(size, whole & is_negative));
}

// The angle is folded into an eighth of a turn, whose upper half is measured from the diagonal.
SIMD_INLINE f32x8 lanes_atan2(f32x8 y, f32x8 x) {
    f32x8 small = f32x8_min(f32x8_abs(x), f32x8_abs(y)), large = f32x8_max(f32x8_abs(x), f32x8_abs(y));
    i32x8 is_steep = small > large * (float)(M_SQRT2 - 1);
    f32x8 s = lanes_finite((small - lanes_keep(is_steep, large)) / (large + lanes_keep(is_steep, small))), s2 = s * s;
    f32x8 tail = 1 / 5.0f + s2 * (-1 / 7.0f + s2 * (1 / 9.0f + s2 * (-1 / 11.0f)));
    f32x8 angle = s + s * s2 * (-1 / 3.0f + s2 * tail) + lanes_keep(is_steep, f32x8_all((float)M_PI_4));
    angle = f32x8_select(f32x8_abs(y) > f32x8_abs(x), (float)M_PI_2 - angle, angle);
    angle = f32x8_select(x < 0, (float)M_PI - angle, angle);
    return lanes_flip(angle, y < 0);
}

SIMD_INLINE f32x8 lanes_signed_byte(u32x8 bits, int byte) {
    return f32x8_from((i32x8)(bits << (24 - 8 * byte)) >> 24);
}

SIMD_INLINE f32x8 lanes_noise(const f32x8 *at, int dimensions, uint32_t key) {
    f32x8 within[3], heights[8];
    u32x8 first = (u32x8)i32x8_all((int32_t)key);
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) {
        f32x8 place = f32x8_clamp(at[axis], (float)-NOISE_REACH, (float)NOISE_REACH), cell = f32x8_floor(place);
        within[axis] = place - cell;
        first += (u32x8)i32x8_from(cell) * NOISE_AXIS_KEYS[axis];
    }
    const int corners = 1 << dimensions;
#pragma GCC unroll 8
    for (int corner = 0; corner < corners; corner++) {
        u32x8 hash = first;
#pragma GCC unroll 3
        for (int axis = 0; axis < dimensions; axis++)
            hash += (uint32_t)(corner >> axis & 1) * NOISE_AXIS_KEYS[axis];
        NOISE_SCRAMBLE(hash);
        heights[corner] = lanes_signed_byte(hash, 3) * (float)(NOISE_HEIGHT / NOISE_SLOPE);
#pragma GCC unroll 3
        for (int axis = 0; axis < dimensions; axis++)
            heights[corner] += lanes_signed_byte(hash, axis) * (within[axis] - (float)(corner >> axis & 1));
    }
#pragma GCC unroll 3
    for (int axis = dimensions - 1; axis >= 0; axis--) {
        f32x8 share = NOISE_FADE(within[axis]);
        const int half = 1 << axis;
#pragma GCC unroll 4
        for (int corner = 0; corner < half; corner++)
            heights[corner] += (heights[corner + half] - heights[corner]) * share;
    }
    return f32x8_clamp(0.5f + heights[0] * (float)NOISE_SLOPE, 0, 1);
}

SIMD_INLINE f32x8 lanes_random(const f32x8 *at, int dimensions, uint32_t key) {
    u32x8 hash = (u32x8)i32x8_all((int32_t)key);
    for (int axis = 0; axis < dimensions; axis++) {
        hash = (hash ^ (u32x8)(at[axis] + 0.0f)) + NOISE_AXIS_KEYS[axis];
        NOISE_SCRAMBLE(hash);
    }
    return f32x8_from((i32x8)(hash >> 8)) * 0x1p-24f;
}
