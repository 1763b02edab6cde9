#include "fx/ntscify/nes_kernel.h"

#include "fx/ntscify/bilinear.h"

// The sums for the pixels still open stay in registers: each new pixel adds to five and completes the oldest.
SIMD_INLINE void decode(const NesDecoder *decoder, const uint8_t *colors, int phase, uint32_t *samples, bool rgb) {
    f32x8 open[NES_SPAN] = {0}, offset = f32x8_all(decoder->offset + 0.5f);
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
            i32x8_store_bytes((uint8_t *)(samples + 2 * x), i32x8_from(open[0]));
        phase = phase == 0 ? NES_PHASES - 1 : phase - 1;
    }
}

void KERNEL(nes_decode_line)(const NesDecoder *decoder, const uint8_t *colors, int phase, uint32_t *samples) {
    if (decoder->rgb)
        decode(decoder, colors, phase, samples, true);
    else
        decode(decoder, colors, phase, samples, false);
}

void KERNEL(nes_plan_stretch)(NesStretch *plan, int width, int count) {
    float step = (float)count / (float)width;
    for (int x = 0; x < width; x += LANES, plan++) {
        f32x8 place = f32x8_clamp((f32x8_from(LANE_INDEX + x) + 0.5f) * step - 0.5f, 0, (float)(count - 1));
        i32x8 first = i32x8_from(place), share = i32x8_from((place - f32x8_from(first)) * 256);
        plan->start = first[0];
        i32x8_store(plan->offsets, first - first[0]);
        i32x8_store(plan->shares, share | share << 16);
    }
}

// When enlarging, eight pixels draw on at most eight samples in a row.
SIMD_INLINE void stretch(uint8_t *row, int width, const uint32_t *samples, const NesStretch *plan, bool enlarges) {
    for (int x = 0; x < width; x += LANES, plan++) {
        const uint32_t *near = samples + plan->start;
        i32x8 at = i32x8_load(plan->offsets);
        i32x8 a = enlarges ? i32x8_pick(i32x8_load(near), at) : i32x8_gather(near, at * 4);
        i32x8 b = enlarges ? i32x8_pick(i32x8_load(near + 1), at) : i32x8_gather(near + 1, at * 4);
        u16x16 shares = (u16x16)i32x8_load(plan->shares);
        u16x16 even = bilinear_blend((u16x16)a & 255, (u16x16)b & 255, shares);
        u16x16 odd = bilinear_blend((u16x16)a >> 8, (u16x16)b >> 8, shares) << 8;
        pixels_store(row + 3 * x, 3, width - x, (i32x8)(even | odd));
    }
}

void KERNEL(nes_stretch_line)(uint8_t *row, int width, const uint32_t *samples, int count, const NesStretch *plan) {
    if (count < width)
        stretch(row, width, samples, plan, true);
    else
        stretch(row, width, samples, plan, false);
}

void KERNEL(nes_find_cells)(int32_t *cells, const uint8_t *row, int width) {
    for (int x = 0; x < width; x += LANES) {
        i32x8 pixels = pixels_load(row + 3 * x, 3);
        i32x8_store(cells + x, (pixels & 0xf8) << 7 | (pixels & 0xf800) >> 6 | (pixels & 0xf80000) >> 19);
    }
}
