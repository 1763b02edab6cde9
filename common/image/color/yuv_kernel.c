#include "image/color/yuv_kernel.h"

#include "base/maths.h"
#include "image/pixel_words.h"

// Sums have this many bits after the point, which keeps each within a thirtieth of a level before it is rounded.
enum { NEUTRAL = 128, DECODE_BITS = 6, ENCODE_BITS = 7 };

// Where a run of WORD_PIXELS pixels starts in each of the rows that one row of chroma covers.
typedef struct {
    uint8_t *rgb[2], *luma[2], *cb, *cr;
} Run;

// Stands in for a run that would pass the end of its rows.
typedef struct {
    uint8_t rgb[2][3 * WORD_PIXELS], luma[2][WORD_PIXELS], cb[WORD_PIXELS], cr[WORD_PIXELS];
} ShortRun;

SIMD_INLINE Run first_run(const YuvPlanes *p, int chroma_y) {
    Run run = {0};
    for (int row = 0; row < 2; row++) {
        int y = min_int((chroma_y << p->shift_y) + (row & p->shift_y), p->frame.height - 1);
        run.rgb[row] = frame_row(&p->frame, y);
        run.luma[row] = p->y + (size_t)y * (size_t)p->frame.width;
    }
    if (p->cb) {
        run.cb = p->cb + (size_t)chroma_y * (size_t)p->chroma_width;
        run.cr = p->cr + (size_t)chroma_y * (size_t)p->chroma_width;
    }
    return run;
}

SIMD_INLINE Run run_at(Run run, int x, int shift_x) {
    size_t rgb = 3 * (size_t)x;
    return (Run){{run.rgb[0] + rgb, run.rgb[1] + rgb},
                 {run.luma[0] + x, run.luma[1] + x},
                 run.cb ? run.cb + (x >> shift_x) : NULL,
                 run.cb ? run.cr + (x >> shift_x) : NULL};
}

SIMD_INLINE Run run_in(ShortRun *room, bool has_chroma) {
    return (Run){{room->rgb[0], room->rgb[1]},
                 {room->luma[0], room->luma[1]},
                 has_chroma ? room->cb : NULL,
                 has_chroma ? room->cr : NULL};
}

typedef struct {
    i16x16 luma, offset, red_cr, green_cr, green_cb, blue_cb;
} DecodeGains;

// What chroma adds to each channel, with black and the rounding.
typedef struct {
    i16x16 r, g, b;
} Tint;

SIMD_INLINE Tint tint_of(const DecodeGains *gains, i16x16 cb, i16x16 cr) {
    cb = (cb - NEUTRAL) * 256;
    cr = (cr - NEUTRAL) * 256;
    return (Tint){gains->offset + i16x16_multiply_high(cr, gains->red_cr),
                  gains->offset - i16x16_multiply_high(cr, gains->green_cr) - i16x16_multiply_high(cb, gains->green_cb),
                  gains->offset + i16x16_multiply_high(cb, gains->blue_cb)};
}

SIMD_INLINE void decode_run(const DecodeGains *gains, Run run, int shift_x, int shift_y) {
    Tint tints[2];
    if (!run.cb) {
        tints[0] = tints[1] = (Tint){gains->offset, gains->offset, gains->offset};
    } else if (shift_x) {
        tints[0] = tints[1] = tint_of(gains, i16x16_load_bytes(run.cb), i16x16_load_bytes(run.cr));
    } else {
        WordPairs cb = word_pairs_load(run.cb), cr = word_pairs_load(run.cr);
        tints[0] = tint_of(gains, cb.of[0], cr.of[0]);
        tints[1] = tint_of(gains, cb.of[1], cr.of[1]);
    }
#pragma GCC unroll 2
    for (int row = 0; row <= shift_y; row++) {
        WordPairs stored = word_pairs_load(run.luma[row]);
        PixelWords rgb;
#pragma GCC unroll 2
        for (int odd = 0; odd < 2; odd++) {
            i16x16 luma = i16x16_multiply_high(stored.of[odd] << 7, gains->luma);
            rgb.r.of[odd] = i16x16_add_held(luma, tints[odd].r) >> DECODE_BITS;
            rgb.g.of[odd] = i16x16_add_held(luma, tints[odd].g) >> DECODE_BITS;
            rgb.b.of[odd] = i16x16_add_held(luma, tints[odd].b) >> DECODE_BITS;
        }
        pixel_words_store(run.rgb[row], rgb);
    }
}

void KERNEL(yuv_decode_rows)(void *planes, int top, int bottom) {
    const YuvPlanes p = *(const YuvPlanes *)planes;
    float green_share = 1 - p.red_share - p.blue_share;
    float red_cr = 2 * (1 - p.red_share) / p.chroma_gain, blue_cb = 2 * (1 - p.blue_share) / p.chroma_gain;
    const DecodeGains gains = {.luma = i16x16_fixed(1 / p.luma_gain, DECODE_BITS + 8),
                               .offset = i16x16_fixed(0.5f - p.black / p.luma_gain, DECODE_BITS),
                               .red_cr = i16x16_fixed(red_cr, DECODE_BITS + 7),
                               .green_cr = i16x16_fixed(red_cr * p.red_share / green_share, DECODE_BITS + 7),
                               .green_cb = i16x16_fixed(blue_cb * p.blue_share / green_share, DECODE_BITS + 7),
                               .blue_cb = i16x16_fixed(blue_cb, DECODE_BITS + 7)};
    for (int y = top; y < bottom; y++) {
        Run rows = first_run(&p, y);
        int x = 0;
        for (; p.shift_y && rows.cb && x + WORD_PIXELS <= p.frame.width; x += WORD_PIXELS)
            decode_run(&gains, run_at(rows, x, 1), 1, 1);
        for (; x < p.frame.width; x += WORD_PIXELS) {
            Run run = run_at(rows, x, p.shift_x), to = run;
            ShortRun room;
            int count = p.frame.width - x;
            for (int row = 0; count < WORD_PIXELS && row < 2; row++)
                to.rgb[row] = room.rgb[row];
            decode_run(&gains, to, p.shift_x, p.shift_y);
            for (int row = 0; count < WORD_PIXELS && row <= p.shift_y; row++)
                memcpy(run.rgb[row], room.rgb[row], 3 * (size_t)count);
        }
    }
}

typedef struct {
    i16x16 r, g, b, offset;
} Weights;

typedef struct {
    Weights luma, cb, cr;
} EncodeGains;

SIMD_INLINE Weights weights_of(float r, float g, float b, float gain, float offset) {
    return (Weights){i16x16_fixed(r * gain, 15), i16x16_fixed(g * gain, 15), i16x16_fixed(b * gain, 15),
                     i16x16_fixed(offset + 0.5f, ENCODE_BITS)};
}

// The channels are sums of 1 << `summed` pixels.
SIMD_INLINE i16x16 weigh(const Weights *weights, i16x16 r, i16x16 g, i16x16 b, int summed) {
    int shift = ENCODE_BITS - summed;
    i16x16 sum = i16x16_multiply_high(r << shift, weights->r) + i16x16_multiply_high(g << shift, weights->g) +
                 i16x16_multiply_high(b << shift, weights->b);
    return i16x16_add_held(sum, weights->offset) >> ENCODE_BITS;
}

SIMD_INLINE WordPairs weigh_each(const Weights *weights, PixelWords p) {
    return (WordPairs){
        {weigh(weights, p.r.of[0], p.g.of[0], p.b.of[0], 0), weigh(weights, p.r.of[1], p.g.of[1], p.b.of[1], 0)}};
}

SIMD_INLINE void encode_run(const EncodeGains *gains, Run run, bool shift_x, bool shift_y) {
    i16x16 r = {0}, g = {0}, b = {0};
#pragma GCC unroll 2
    for (int row = 0; row <= shift_y; row++) {
        PixelWords rgb = pixel_words_load(run.rgb[row]);
        word_pairs_store(run.luma[row], weigh_each(&gains->luma, rgb));
        r += rgb.r.of[0] + rgb.r.of[1];
        g += rgb.g.of[0] + rgb.g.of[1];
        b += rgb.b.of[0] + rgb.b.of[1];
        if (run.cb && !shift_x) {
            word_pairs_store(run.cb, weigh_each(&gains->cb, rgb));
            word_pairs_store(run.cr, weigh_each(&gains->cr, rgb));
        }
    }
    if (run.cb && shift_x) {
        i16x16_store_bytes(run.cb, weigh(&gains->cb, r, g, b, 1 + shift_y));
        i16x16_store_bytes(run.cr, weigh(&gains->cr, r, g, b, 1 + shift_y));
    }
}

// The last pixel of a short run is repeated, so that an odd width's last chroma sample is that pixel's.
SIMD_INLINE void encode_any_run(const EncodeGains *gains, Run run, int count, bool shift_x, bool shift_y) {
    ShortRun room = {0};
    bool is_short = count < WORD_PIXELS;
    for (int row = 0; is_short && row <= shift_y; row++) {
        size_t bytes = 3 * (size_t)count;
        memcpy(room.rgb[row], run.rgb[row], bytes);
        memcpy(room.rgb[row] + bytes, run.rgb[row] + bytes - 3, 3);
    }
    encode_run(gains, is_short ? run_in(&room, run.cb) : run, shift_x, shift_y);
    for (int row = 0; is_short && row <= shift_y; row++)
        memcpy(run.luma[row], room.luma[row], (size_t)count);
    if (is_short && run.cb) {
        memcpy(run.cb, room.cb, (size_t)(count + shift_x) >> shift_x);
        memcpy(run.cr, room.cr, (size_t)(count + shift_x) >> shift_x);
    }
}

void KERNEL(yuv_encode_rows)(void *planes, int top, int bottom) {
    const YuvPlanes p = *(const YuvPlanes *)planes;
    float red = p.red_share, blue = p.blue_share, green = 1 - red - blue;
    const EncodeGains gains = {weights_of(red, green, blue, p.luma_gain, p.black),
                               weights_of(-red, -green, 1 - blue, p.chroma_gain / (2 * (1 - blue)), NEUTRAL),
                               weights_of(1 - red, -green, -blue, p.chroma_gain / (2 * (1 - red)), NEUTRAL)};
    for (int y = top; y < bottom; y++) {
        Run rows = first_run(&p, y);
        int x = 0;
        for (; p.shift_y && rows.cb && x + WORD_PIXELS <= p.frame.width; x += WORD_PIXELS)
            encode_run(&gains, run_at(rows, x, 1), 1, 1);
        for (; x < p.frame.width; x += WORD_PIXELS)
            encode_any_run(&gains, run_at(rows, x, p.shift_x), p.frame.width - x, p.shift_x, p.shift_y);
    }
}
