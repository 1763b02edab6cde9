// Vectors of doubles for *_kernel.c files, as wide as the CPU level's registers. So that every level gives the same
// bits, no lane's result may depend on another's.
#pragma once
#include "base/simd.h"

#ifdef __AVX512F__
enum { DOUBLE_LANES = 8 };
#define DOUBLE_LANE_INDEX ((f64xn){0, 1, 2, 3, 4, 5, 6, 7})
#else
enum { DOUBLE_LANES = 4 };
#define DOUBLE_LANE_INDEX ((f64xn){0, 1, 2, 3})
#endif

typedef double f64xn __attribute__((vector_size(DOUBLE_LANES * sizeof(double)), may_alias));
typedef int64_t i64xn __attribute__((vector_size(DOUBLE_LANES * sizeof(int64_t))));
typedef uint64_t u64xn __attribute__((vector_size(DOUBLE_LANES * sizeof(uint64_t))));
typedef float f32xn __attribute__((vector_size(DOUBLE_LANES * sizeof(float))));

// Taking away zero keeps every value, -0 too.
SIMD_INLINE f64xn f64xn_all(double x) {
    return x - (f64xn){0};
}

SIMD_INLINE f64xn f64xn_select(i64xn mask, f64xn yes, f64xn no) {
    return (f64xn)((mask & (i64xn)yes) | (~mask & (i64xn)no));
}

SIMD_INLINE int i64xn_any(i64xn mask) {
#ifdef __AVX512F__
    return _mm512_movepi64_mask((__m512i)mask) != 0;
#else
    return i32x8_any((i32x8)mask);
#endif
}
