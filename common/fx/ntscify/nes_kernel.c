#include "fx/ntscify/nes_kernel.h"

#include "image/pixels.h"

// The sums for the pixels still open stay in registers: each new pixel adds to five and completes the oldest.
SIMD_INLINE void decode(const NesDecoder *decoder, const uint8_t *colors, int phase, uint32_t *samples, bool rgb) {
    f32x8 open[NES_SPAN] = {0}, offset = f32x8_all(decoder->offset);
    phase = (phase + NES_REACH) % NES_PHASES;
    for (int x = -2 * NES_REACH, width = decoder->width; x < width; x++, colors += rgb ? 3 : 1) {
#pragma GCC unroll 5
        for (int k = 0; k < NES_SPAN; k++) {
            f32x8 added = f32x8_load(decoder->responses[rgb ? 0 : *colors][phase].levels[k]);
            if (rgb)
                added = added * (float)colors[0] +
                        f32x8_load(decoder->responses[1][phase].levels[k]) * (float)colors[1] +
                        f32x8_load(decoder->responses[2][phase].levels[k]) * (float)colors[2];
            open[k] = (k + 1 < NES_SPAN ? open[k + 1] : offset) + added;
        }
        if (x >= 0)
            i32x8_store_bytes((uint8_t *)(samples + 2 * x), f32x8_to_byte(open[0]));
        phase = phase == 0 ? NES_PHASES - 1 : phase - 1;
    }
}

void KERNEL(nes_decode_line)(const NesDecoder *decoder, const uint8_t *colors, int phase, uint32_t *samples) {
    if (decoder->rgb)
        decode(decoder, colors, phase, samples, true);
    else
        decode(decoder, colors, phase, samples, false);
}

typedef uint16_t u16x16 __attribute__((vector_size(32)));

// Blends two bytes of each packed pixel at once, in 256ths.
SIMD_INLINE i32x8 blend_pairs(i32x8 a, i32x8 b, u16x16 share) {
    return (i32x8)(((u16x16)(a & 0xff00ff) * (256 - share) + (u16x16)(b & 0xff00ff) * share + 128) >> 8);
}

void KERNEL(nes_stretch_line)(uint8_t *row, int width, const uint32_t *samples, int count) {
    float step = (float)count / (float)width;
    for (int x = 0; x < width; x += LANES) {
        f32x8 place = f32x8_clamp((f32x8_from(LANE_INDEX + x) + 0.5f) * step - 0.5f, 0, (float)(count - 1));
        i32x8 first = i32x8_from(place), share = i32x8_from((place - f32x8_from(first)) * 256);
        // When enlarging, eight pixels draw on at most eight samples in a row.
        const uint32_t *near = samples + first[0];
        i32x8 a = step < 1 ? i32x8_pick(i32x8_load(near), first - first[0]) : i32x8_gather(samples, first * 4);
        i32x8 b = step < 1 ? i32x8_pick(i32x8_load(near + 1), first - first[0]) : i32x8_gather(samples + 1, first * 4);
        u16x16 shares = (u16x16)(share | share << 16);
        pixels_store(row + 3 * x, 3, width - x,
                     blend_pairs(a, b, shares) | blend_pairs(a >> 8 & 255, b >> 8 & 255, shares) << 8);
    }
}
