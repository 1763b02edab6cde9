// Vector maths for *_kernel.c files: eight lanes at every CPU level, with the same bits at each.
// Arithmetic uses the ordinary operators. A comparison gives a mask of -1 or 0 in each lane.
#pragma once
#include "base/cpu.h"

#include <math.h>
#include <stdint.h>
#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { LANES = 8 };
typedef float f32x8 __attribute__((vector_size(32)));
typedef int32_t i32x8 __attribute__((vector_size(32)));
typedef uint32_t u32x8 __attribute__((vector_size(32)));
typedef uint8_t u8x8 __attribute__((vector_size(8)));

#define SIMD_INLINE static inline __attribute__((always_inline))
#define LANE_INDEX ((i32x8){0, 1, 2, 3, 4, 5, 6, 7})
#define EACH_LANE(lane) for (int lane = 0; lane < LANES; lane++) // NOLINT(bugprone-macro-parentheses)

SIMD_INLINE f32x8 f32x8_all(float x) {
    return (f32x8){x, x, x, x, x, x, x, x};
}
SIMD_INLINE i32x8 i32x8_all(int32_t x) {
    return (i32x8){x, x, x, x, x, x, x, x};
}

SIMD_INLINE f32x8 f32x8_load(const float *from) {
    f32x8 v;
    memcpy(&v, from, sizeof v);
    return v;
}

SIMD_INLINE i32x8 i32x8_load(const void *from) {
    i32x8 v;
    memcpy(&v, from, sizeof v);
    return v;
}

SIMD_INLINE void f32x8_store(float *to, f32x8 v) {
    memcpy(to, &v, sizeof v);
}
SIMD_INLINE void i32x8_store(void *to, i32x8 v) {
    memcpy(to, &v, sizeof v);
}

SIMD_INLINE f32x8 f32x8_from(i32x8 v) {
    return __builtin_convertvector(v, f32x8);
}

// Truncates; the values must fit.
SIMD_INLINE i32x8 i32x8_from(f32x8 v) {
    return __builtin_convertvector(v, i32x8);
}

SIMD_INLINE i32x8 i32x8_select(i32x8 mask, i32x8 yes, i32x8 no) {
    return (mask & yes) | (~mask & no);
}
SIMD_INLINE f32x8 f32x8_select(i32x8 mask, f32x8 yes, f32x8 no) {
    return (f32x8)i32x8_select(mask, (i32x8)yes, (i32x8)no);
}
SIMD_INLINE f32x8 f32x8_abs(f32x8 v) {
    return (f32x8)((i32x8)v & INT32_MAX);
}

// Of two floats, min and max give `b` when either is NaN. Floor needs values that fit an int32_t.
// Gather reads 32 bits at each byte offset from `base`. Load_bytes widens eight bytes; store_bytes clamps to them.
// Pick takes the lanes of `table` that `lanes` name.
#ifdef __AVX2__
SIMD_INLINE i32x8 i32x8_pick(i32x8 table, i32x8 lanes) {
    return (i32x8)_mm256_permutevar8x32_epi32((__m256i)table, (__m256i)lanes);
}
SIMD_INLINE f32x8 f32x8_min(f32x8 a, f32x8 b) {
    return _mm256_min_ps(a, b);
}
SIMD_INLINE f32x8 f32x8_max(f32x8 a, f32x8 b) {
    return _mm256_max_ps(a, b);
}
SIMD_INLINE i32x8 i32x8_min(i32x8 a, i32x8 b) {
    return (i32x8)_mm256_min_epi32((__m256i)a, (__m256i)b);
}
SIMD_INLINE i32x8 i32x8_max(i32x8 a, i32x8 b) {
    return (i32x8)_mm256_max_epi32((__m256i)a, (__m256i)b);
}
SIMD_INLINE f32x8 f32x8_floor(f32x8 v) {
    return _mm256_floor_ps(v);
}
SIMD_INLINE f32x8 f32x8_sqrt(f32x8 v) {
    return _mm256_sqrt_ps(v);
}
SIMD_INLINE int i32x8_any(i32x8 mask) {
    return _mm256_movemask_ps((__m256)mask) != 0;
}
SIMD_INLINE i32x8 i32x8_gather(const void *base, i32x8 offsets) {
    return (i32x8)_mm256_i32gather_epi32(base, (__m256i)offsets, 1);
}
SIMD_INLINE i32x8 i32x8_load_bytes(const uint8_t *from) {
    return (i32x8)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from));
}

SIMD_INLINE void i32x8_store_bytes(uint8_t *to, i32x8 v) {
    __m128i words = _mm_packs_epi32(_mm256_castsi256_si128((__m256i)v), _mm256_extracti128_si256((__m256i)v, 1));
    _mm_storel_epi64((void *)to, _mm_packus_epi16(words, words));
}
#else
SIMD_INLINE i32x8 i32x8_pick(i32x8 table, i32x8 lanes) {
    EACH_LANE (i)
        lanes[i] = table[lanes[i] & (LANES - 1)];
    return lanes;
}
SIMD_INLINE f32x8 f32x8_min(f32x8 a, f32x8 b) {
    EACH_LANE (i)
        a[i] = a[i] < b[i] ? a[i] : b[i];
    return a;
}
SIMD_INLINE f32x8 f32x8_max(f32x8 a, f32x8 b) {
    EACH_LANE (i)
        a[i] = a[i] > b[i] ? a[i] : b[i];
    return a;
}
SIMD_INLINE i32x8 i32x8_min(i32x8 a, i32x8 b) {
    EACH_LANE (i)
        a[i] = a[i] < b[i] ? a[i] : b[i];
    return a;
}
SIMD_INLINE i32x8 i32x8_max(i32x8 a, i32x8 b) {
    EACH_LANE (i)
        a[i] = a[i] > b[i] ? a[i] : b[i];
    return a;
}

SIMD_INLINE f32x8 f32x8_floor(f32x8 v) {
    f32x8 whole = f32x8_from(i32x8_from(v));
    return whole + f32x8_from(whole > v);
}

SIMD_INLINE f32x8 f32x8_sqrt(f32x8 v) {
    EACH_LANE (i)
        v[i] = sqrtf(v[i]);
    return v;
}
SIMD_INLINE int i32x8_any(i32x8 mask) {
    int any = 0;
    EACH_LANE (i)
        any |= mask[i];
    return any != 0;
}

SIMD_INLINE i32x8 i32x8_gather(const void *base, i32x8 offsets) {
    int32_t values[LANES];
    EACH_LANE (i)
        memcpy(&values[i], (const char *)base + offsets[i], sizeof values[i]);
    return i32x8_load(values);
}

SIMD_INLINE i32x8 i32x8_load_bytes(const uint8_t *from) {
    u8x8 bytes;
    memcpy(&bytes, from, sizeof bytes);
    return __builtin_convertvector(bytes, i32x8);
}

SIMD_INLINE void i32x8_store_bytes(uint8_t *to, i32x8 v) {
    u8x8 bytes = __builtin_convertvector(i32x8_min(i32x8_max(v, i32x8_all(0)), i32x8_all(255)), u8x8);
    memcpy(to, &bytes, sizeof bytes);
}
#endif

SIMD_INLINE f32x8 f32x8_gather(const float *table, i32x8 indices) {
    return (f32x8)i32x8_gather(table, indices * 4);
}

// NaN becomes `low`.
SIMD_INLINE f32x8 f32x8_clamp(f32x8 v, float low, float high) {
    return f32x8_min(f32x8_max(v, f32x8_all(low)), f32x8_all(high));
}
SIMD_INLINE i32x8 i32x8_clamp(i32x8 v, int low, int high) {
    return i32x8_min(i32x8_max(v, i32x8_all(low)), i32x8_all(high));
}

// Rounds levels on the scale 0..255.
SIMD_INLINE i32x8 f32x8_to_byte(f32x8 level) {
    return i32x8_from(f32x8_clamp(level, 0, 255) + 0.5f);
}

// The sine of `turns` whole turns, within 4e-6.
SIMD_INLINE f32x8 f32x8_sin_turns(f32x8 turns) {
    f32x8 shifted = turns - 0.25f;
    f32x8 t = 0.25f - f32x8_abs(shifted - f32x8_floor(shifted + 0.5f));
    f32x8 t2 = t * t;
    return t * (6.2831853f + t2 * (-41.341702f + t2 * (81.605249f + t2 * (-76.705860f + t2 * 42.058694f))));
}
