// Eight pixels of a Light at a time, for kernels.
#pragma once
#include "image/pixels.h"

SIMD_INLINE Pixels light_load(const float *at) {
#ifdef __AVX2__
    f32x8 p0 = _mm256_loadu2_m128(at + 16, at), p1 = _mm256_loadu2_m128(at + 20, at + 4);
    f32x8 p2 = _mm256_loadu2_m128(at + 24, at + 8), p3 = _mm256_loadu2_m128(at + 28, at + 12);
    f32x8 rg01 = _mm256_unpacklo_ps(p0, p1), ba01 = _mm256_unpackhi_ps(p0, p1);
    f32x8 rg23 = _mm256_unpacklo_ps(p2, p3), ba23 = _mm256_unpackhi_ps(p2, p3);
    return (Pixels){_mm256_shuffle_ps(rg01, rg23, 0x44), _mm256_shuffle_ps(rg01, rg23, 0xee),
                    _mm256_shuffle_ps(ba01, ba23, 0x44), _mm256_shuffle_ps(ba01, ba23, 0xee)};
#else
    return (Pixels){f32x8_gather(at, LANE_INDEX * 4), f32x8_gather(at + 1, LANE_INDEX * 4),
                    f32x8_gather(at + 2, LANE_INDEX * 4), f32x8_gather(at + 3, LANE_INDEX * 4)};
#endif
}

SIMD_INLINE void light_store(float *at, Pixels p) {
#ifdef __AVX2__
    f32x8 rg01 = _mm256_unpacklo_ps(p.r, p.g), rg23 = _mm256_unpackhi_ps(p.r, p.g);
    f32x8 ba01 = _mm256_unpacklo_ps(p.b, p.a), ba23 = _mm256_unpackhi_ps(p.b, p.a);
    _mm256_storeu2_m128(at + 16, at, _mm256_shuffle_ps(rg01, ba01, 0x44));
    _mm256_storeu2_m128(at + 20, at + 4, _mm256_shuffle_ps(rg01, ba01, 0xee));
    _mm256_storeu2_m128(at + 24, at + 8, _mm256_shuffle_ps(rg23, ba23, 0x44));
    _mm256_storeu2_m128(at + 28, at + 12, _mm256_shuffle_ps(rg23, ba23, 0xee));
#else
    EACH_LANE (i)
        memcpy(at + 4 * i, (const float[]){p.r[i], p.g[i], p.b[i], p.a[i]}, 4 * sizeof(float));
#endif
}
