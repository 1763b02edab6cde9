// Thirty-two RGB pixels at a time in 16-bit lanes, for kernels that can work in fixed point. The even and the odd
// pixels have a vector each, so the pixels that share a chroma sample lie in the same lane.
#pragma once
#include "base/simd.h"

enum { WORD_LANES = 16, WORD_PIXELS = 2 * WORD_LANES };
typedef int16_t i16x16 __attribute__((vector_size(32)));
typedef uint16_t u16x16 __attribute__((vector_size(32)));
typedef uint8_t u8x16 __attribute__((vector_size(16)));

// One channel: [0] has pixels 0, 2, 4..., and [1] has pixels 1, 3, 5...
typedef struct {
    i16x16 of[2];
} WordPairs;

typedef struct {
    WordPairs r, g, b;
} PixelWords;

// A value with `bits` after the point, in every lane.
SIMD_INLINE i16x16 i16x16_fixed(float value, int bits) {
    return (i16x16){0} + (int16_t)lrintf(value * (float)(1 << bits));
}

// Widens sixteen bytes.
SIMD_INLINE i16x16 i16x16_load_bytes(const uint8_t *from) {
#ifdef __AVX2__
    return (i16x16)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)from));
#else
    u8x16 bytes;
    memcpy(&bytes, from, sizeof bytes);
    return __builtin_convertvector(bytes, i16x16);
#endif
}

SIMD_INLINE WordPairs word_pairs_split(u16x16 bytes) {
    return (WordPairs){{(i16x16)(bytes & 255), (i16x16)(bytes >> 8)}};
}

SIMD_INLINE WordPairs word_pairs_load(const uint8_t *from) {
    u16x16 bytes;
    memcpy(&bytes, from, sizeof bytes);
    return word_pairs_split(bytes);
}

// Multiply_high gives a * b / 32768, rounded; `b` is never -32768. Add_held stays within the
// type's range. Every store clamps to 0..255.
#ifdef __AVX2__
SIMD_INLINE i16x16 i16x16_multiply_high(i16x16 a, i16x16 b) {
    return (i16x16)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
}
SIMD_INLINE i16x16 i16x16_add_held(i16x16 a, i16x16 b) {
    return (i16x16)_mm256_adds_epi16((__m256i)a, (__m256i)b);
}

SIMD_INLINE void i16x16_store_bytes(uint8_t *to, i16x16 v) {
    __m256i words = (__m256i)v;
    _mm_storeu_si128((void *)to, _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1)));
}

// In each half, eight even pixels and then eight odd ones.
SIMD_INLINE __m256i word_pairs_pack(WordPairs v) {
    return _mm256_packus_epi16((__m256i)v.of[0], (__m256i)v.of[1]);
}

// Where word_pairs_pack puts pixel `i` of a half.
#define PACKED_AT(i) ((i) / 2 + (i) % 2 * 8)
// A shuffle of bytes whose index is a constant expression of the byte's place and two more numbers.
#define SHUFFLE_4(index, i, a, b) index((i), a, b), index((i) + 1, a, b), index((i) + 2, a, b), index((i) + 3, a, b)
#define SHUFFLE_16(index, a, b)                                                                                        \
    SHUFFLE_4(index, 0, a, b), SHUFFLE_4(index, 4, a, b), SHUFFLE_4(index, 8, a, b), SHUFFLE_4(index, 12, a, b)
#define SHUFFLE(v, index, a, b)                                                                                        \
    _mm256_shuffle_epi8(v, _mm256_setr_epi8(SHUFFLE_16(index, a, b), SHUFFLE_16(index, a, b)))

// Sixteen pixels lie in three parts of sixteen bytes, and byte i of a part has channel (part + i) % 3. So a blend of
// the three parts has all of one channel, and one shuffle puts it in order.
#define IN_ORDER(i, a, b) PACKED_AT(i)
#define SORTED_FROM(i, channel, b) ((3 * (i) + (channel)) % 16)
#define SCATTERED_FROM(i, channel, b) PACKED_AT((((channel) + 18 - (i)) % 3 * 16 + (i)) / 3)
#define EVERY_THIRD(i, first, b) ((i) % 3 == (first) ? -1 : 0)
#define THIRDS(first) _mm256_setr_epi8(SHUFFLE_16(EVERY_THIRD, first, 0), SHUFFLE_16(EVERY_THIRD, first, 0))

// Byte i comes from the argument whose place is i % 3.
SIMD_INLINE __m256i bytes_by_thirds(__m256i a, __m256i b, __m256i c) {
    return _mm256_blendv_epi8(_mm256_blendv_epi8(a, b, THIRDS(1)), c, THIRDS(2));
}

SIMD_INLINE void word_pairs_store(uint8_t *to, WordPairs v) {
    _mm256_storeu_si256((void *)to, SHUFFLE(word_pairs_pack(v), IN_ORDER, 0, 0));
}

SIMD_INLINE PixelWords pixel_words_load(const uint8_t *from) {
    __m256i first = _mm256_loadu2_m128i((const void *)(from + 48), (const void *)from);
    __m256i second = _mm256_loadu2_m128i((const void *)(from + 64), (const void *)(from + 16));
    __m256i third = _mm256_loadu2_m128i((const void *)(from + 80), (const void *)(from + 32));
    return (PixelWords){word_pairs_split((u16x16)SHUFFLE(bytes_by_thirds(first, third, second), SORTED_FROM, 0, 0)),
                        word_pairs_split((u16x16)SHUFFLE(bytes_by_thirds(second, first, third), SORTED_FROM, 1, 0)),
                        word_pairs_split((u16x16)SHUFFLE(bytes_by_thirds(third, second, first), SORTED_FROM, 2, 0))};
}

SIMD_INLINE void pixel_words_store(uint8_t *to, PixelWords p) {
    __m256i r = SHUFFLE(word_pairs_pack(p.r), SCATTERED_FROM, 0, 0);
    __m256i g = SHUFFLE(word_pairs_pack(p.g), SCATTERED_FROM, 1, 0);
    __m256i b = SHUFFLE(word_pairs_pack(p.b), SCATTERED_FROM, 2, 0);
    _mm256_storeu2_m128i((void *)(to + 48), (void *)to, bytes_by_thirds(r, g, b));
    _mm256_storeu2_m128i((void *)(to + 64), (void *)(to + 16), bytes_by_thirds(g, b, r));
    _mm256_storeu2_m128i((void *)(to + 80), (void *)(to + 32), bytes_by_thirds(b, r, g));
}
#else
SIMD_INLINE i16x16 i16x16_multiply_high(i16x16 a, i16x16 b) {
    for (int i = 0; i < WORD_LANES; i++)
        a[i] = (int16_t)((a[i] * b[i] + (1 << 14)) >> 15);
    return a;
}

SIMD_INLINE i16x16 i16x16_add_held(i16x16 a, i16x16 b) {
    i16x16 sum = (i16x16)((u16x16)a + (u16x16)b);
    i16x16 overflows = ((a ^ sum) & (b ^ sum)) >> 15;
    return (overflows & ((a >> 15) ^ INT16_MAX)) | (~overflows & sum);
}

SIMD_INLINE u16x16 i16x16_to_levels(i16x16 v) {
    return (u16x16)((v & ~(v >> 15)) | (v > 255)) & 255;
}

SIMD_INLINE void i16x16_store_bytes(uint8_t *to, i16x16 v) {
    u8x16 bytes = __builtin_convertvector(i16x16_to_levels(v), u8x16);
    memcpy(to, &bytes, sizeof bytes);
}

SIMD_INLINE void word_pairs_store(uint8_t *to, WordPairs v) {
    u16x16 bytes = i16x16_to_levels(v.of[0]) | i16x16_to_levels(v.of[1]) << 8;
    memcpy(to, &bytes, sizeof bytes);
}

SIMD_INLINE PixelWords pixel_words_load(const uint8_t *from) {
    uint8_t planes[3][WORD_PIXELS];
    for (int i = 0; i < WORD_PIXELS; i++)
        for (int c = 0; c < 3; c++)
            planes[c][i] = from[3 * i + c];
    return (PixelWords){word_pairs_load(planes[0]), word_pairs_load(planes[1]), word_pairs_load(planes[2])};
}

SIMD_INLINE void pixel_words_store(uint8_t *to, PixelWords p) {
    uint8_t planes[3][WORD_PIXELS];
    word_pairs_store(planes[0], p.r);
    word_pairs_store(planes[1], p.g);
    word_pairs_store(planes[2], p.b);
    for (int i = 0; i < WORD_PIXELS; i++)
        for (int c = 0; c < 3; c++)
            to[3 * i + c] = planes[c][i];
}
#endif
