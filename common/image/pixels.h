// Eight pixels of a frame's row at a time, for kernels. Packed, each lane is 0xAABBGGRR.
#pragma once
#include "base/simd.h"
#include "image/frame.h"

// Levels on the scale 0..255.
typedef struct {
    f32x8 r, g, b, a;
} Pixels;

// Reads up to 32 bytes whatever the channels, which a frame's slack allows. Three channels get an alpha of 255.
SIMD_INLINE i32x8 pixels_load(const uint8_t *from, int channels) {
    if (channels == 4)
        return i32x8_load(from);
#ifdef __AVX2__
    __m256i halves = _mm256_loadu2_m128i((const void *)(from + 12), (const void *)from);
    __m128i spread = _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1);
    i32x8 packed = (i32x8)_mm256_shuffle_epi8(halves, _mm256_broadcastsi128_si256(spread));
#else
    i32x8 packed = i32x8_gather(from, LANE_INDEX * 3);
#endif
    return packed | (int32_t)0xff000000;
}

// Reads exactly min(count, 8) pixels: for rows whose neighbours another thread may be writing.
SIMD_INLINE i32x8 pixels_load_exactly(const uint8_t *from, int channels, int count) {
    if (count >= LANES + 2)
        return pixels_load(from, channels);
    uint8_t bytes[sizeof(i32x8)] = {0};
    memcpy(bytes, from, (size_t)(count < LANES ? count : LANES) * (size_t)channels);
    return pixels_load(bytes, channels);
}

// Writes exactly min(count, 8) pixels.
SIMD_INLINE void pixels_store(uint8_t *to, int channels, int count, i32x8 packed) {
    uint32_t lanes[LANES];
    if (count >= LANES && channels == 4) {
        i32x8_store(to, packed);
        return;
    }
#ifdef __AVX2__
    if (count >= LANES) {
        __m128i squeeze = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1);
        __m256i halves = _mm256_shuffle_epi8((__m256i)packed, _mm256_broadcastsi128_si256(squeeze));
        __m256i joined = _mm256_permutevar8x32_epi32(halves, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 3, 7));
        _mm_storeu_si128((void *)to, _mm256_castsi256_si128(joined));
        _mm_storel_epi64((void *)(to + 16), _mm256_extracti128_si256(joined, 1));
        return;
    }
#endif
    i32x8_store(lanes, packed);
    for (int i = 0; i < LANES && i < count; i++, to += channels) {
        memcpy(to, &lanes[i], 3);
        if (channels == 4)
            to[3] = (uint8_t)(lanes[i] >> 24);
    }
}

SIMD_INLINE Pixels pixels_unpack(i32x8 packed) {
    return (Pixels){f32x8_from(packed & 255), f32x8_from(packed >> 8 & 255), f32x8_from(packed >> 16 & 255),
                    f32x8_from((i32x8)((u32x8)packed >> 24))};
}

#ifdef __AVX2__
// A level of any size, or NaN, becomes one that the packing instructions clamp as f32x8_to_byte does.
SIMD_INLINE __m256i pixels_round(f32x8 level) {
    return _mm256_cvttps_epi32(f32x8_min(f32x8_all(255), level + 0.5f));
}
#endif

// Rounds and clamps.
SIMD_INLINE i32x8 pixels_pack(Pixels p) {
#ifdef __AVX2__
    __m256i planar = _mm256_packus_epi16(_mm256_packs_epi32(pixels_round(p.r), pixels_round(p.g)),
                                         _mm256_packs_epi32(pixels_round(p.b), pixels_round(p.a)));
    __m128i interleave = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    return (i32x8)_mm256_shuffle_epi8(planar, _mm256_broadcastsi128_si256(interleave));
#else
    return f32x8_to_byte(p.r) | f32x8_to_byte(p.g) << 8 | f32x8_to_byte(p.b) << 16 |
           (i32x8)((u32x8)f32x8_to_byte(p.a) << 24);
#endif
}

SIMD_INLINE Pixels pixels_mix(Pixels from, Pixels to, f32x8 share) {
    return (Pixels){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                    from.b + (to.b - from.b) * share, from.a + (to.a - from.a) * share};
}

SIMD_INLINE Pixels pixels_premultiply(Pixels p) {
    f32x8 share = p.a * (1 / 255.0f);
    return (Pixels){p.r * share, p.g * share, p.b * share, p.a};
}

SIMD_INLINE Pixels pixels_unpremultiply(Pixels p) {
    f32x8 gain = 255.0f / f32x8_max(p.a, f32x8_all(1e-3f));
    return (Pixels){p.r * gain, p.g * gain, p.b * gain, p.a};
}

// Bilinear samples of a frame of under 2 GB, weighted by alpha. Pixel centres lie at halves; the edges extend outwards.
SIMD_INLINE Pixels pixels_sample(const Frame *frame, f32x8 x, f32x8 y) {
    x = f32x8_clamp(x - 0.5f, 0, (float)(frame->width - 1));
    y = f32x8_clamp(y - 0.5f, 0, (float)(frame->height - 1));
    i32x8 left = i32x8_from(x), top = i32x8_from(y);
    f32x8 across = x - f32x8_from(left), down = y - f32x8_from(top);
    Pixels sum = {0};
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        i32x8 column = i32x8_min(left + corner % 2, i32x8_all(frame->width - 1)),
              row = i32x8_min(top + corner / 2, i32x8_all(frame->height - 1));
        Pixels p = pixels_unpack(i32x8_gather(frame->pixels, (row * frame->width + column) * frame->channels));
        f32x8 weight = (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down);
        sum.a += frame->channels == 4 ? p.a * weight : 255 * weight;
        if (frame->channels == 4)
            weight *= p.a * (1 / 255.0f);
        sum.r += p.r * weight;
        sum.g += p.g * weight;
        sum.b += p.b * weight;
    }
    return frame->channels == 4 ? pixels_unpremultiply(sum) : sum;
}

// The packed pixel at each byte offset, and the one after it; with three channels their alpha is undefined.
// One load takes both, which costs half of what two gathers do.
SIMD_INLINE void pixels_gather_pairs(const uint8_t *pixels, const i32x8 *offsets, int channels, i32x8 *first,
                                     i32x8 *second) {
    typedef uint64_t u64x4 __attribute__((vector_size(32)));
    const uint32_t *at = (const uint32_t *)offsets;
    uint64_t pairs[LANES];
#pragma GCC unroll 8
    EACH_LANE (i)
        memcpy(&pairs[i], pixels + at[i], sizeof pairs[i]);
    f32x8 a = (f32x8)(u64x4){pairs[0], pairs[1], pairs[4], pairs[5]},
          b = (f32x8)(u64x4){pairs[2], pairs[3], pairs[6], pairs[7]};
    u32x8 low = (u32x8)__builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14),
          high = (u32x8)__builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
    *first = (i32x8)low;
    *second = (i32x8)(channels == 4 ? high : low >> 24 | high << 8);
}
