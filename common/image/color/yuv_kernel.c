#include "image/color/yuv_kernel.h"

#include "base/maths.h"
#include "image/pixels.h"

enum { NEUTRAL = 128 };

SIMD_INLINE f32x8 load_chroma(const uint8_t *row, int x, int shift) {
    i32x8 v = i32x8_load_bytes(row + (x >> shift));
    return f32x8_from((shift ? __builtin_shufflevector(v, v, 0, 0, 1, 1, 2, 2, 3, 3) : v) - NEUTRAL);
}

void KERNEL(yuv_decode_rows)(void *planes, int top, int bottom) {
    const YuvPlanes p = *(const YuvPlanes *)planes;
    float green_share = 1 - p.red_share - p.blue_share, luma_gain = 1 / p.luma_gain;
    float red_cr = 2 * (1 - p.red_share) / p.chroma_gain, green_cr = red_cr * p.red_share / green_share;
    float blue_cb = 2 * (1 - p.blue_share) / p.chroma_gain, green_cb = blue_cb * p.blue_share / green_share;
    for (int y = top << p.shift_y; y < min_int(bottom << p.shift_y, p.frame.height); y++) {
        const uint8_t *luma_row = p.y + (size_t)y * (size_t)p.frame.width;
        size_t chroma_row = (size_t)(y >> p.shift_y) * (size_t)p.chroma_width;
        uint8_t *out = frame_row(&p.frame, y);
        for (int x = 0; x < p.frame.width; x += LANES, out += (size_t)3 * LANES) {
            f32x8 luma = (f32x8_from(i32x8_load_bytes(luma_row + x)) - p.black) * luma_gain, cb = {0}, cr = {0};
            if (p.cb) {
                cb = load_chroma(p.cb + chroma_row, x, p.shift_x);
                cr = load_chroma(p.cr + chroma_row, x, p.shift_x);
            }
            Pixels rgb = {.r = luma + cr * red_cr, .g = luma - cr * green_cr - cb * green_cb, .b = luma + cb * blue_cb};
            pixels_store(out, 3, p.frame.width - x, pixels_pack(rgb));
        }
    }
}

SIMD_INLINE void store_levels(uint8_t *to, int count, f32x8 levels) {
    uint8_t tail[LANES];
    i32x8_store_bytes(count >= LANES ? to : tail, i32x8_from(levels + 0.5f));
    if (count < LANES)
        memcpy(to, tail, (size_t)count);
}

typedef struct {
    f32x8 blue, red; // less luma
} Differences;

// Stores the luma of eight pixels in each of the rows that one chroma row covers, and sums their colour differences.
SIMD_INLINE Differences encode_luma(const YuvPlanes *p, int x, int chroma_y) {
    Differences sum = {0};
    int count = p->frame.width - x;
    if (count <= 0)
        return sum;
    for (int row = 0; row <= p->shift_y; row++) {
        int y = min_int((chroma_y << p->shift_y) + row, p->frame.height - 1);
        i32x8 packed = pixels_load(frame_pixel(&p->frame, x, y), 3);
        if (count < LANES)
            packed = i32x8_select(LANE_INDEX < count, packed, i32x8_all(packed[count - 1]));
        Pixels rgb = pixels_unpack(packed);
        f32x8 luma = rgb.r * p->red_share + rgb.g * (1 - p->red_share - p->blue_share) + rgb.b * p->blue_share;
        store_levels(p->y + (size_t)y * (size_t)p->frame.width + x, count, luma * p->luma_gain + p->black);
        sum.blue += rgb.b - luma;
        sum.red += rgb.r - luma;
    }
    return sum;
}

SIMD_INLINE f32x8 add_pairs(f32x8 a, f32x8 b) {
    return __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14) +
           __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15);
}

void KERNEL(yuv_encode_rows)(void *planes, int top, int bottom) {
    const YuvPlanes p = *(const YuvPlanes *)planes;
    float gain = p.chroma_gain / (float)(2 << (p.shift_x + p.shift_y));
    float blue_gain = gain / (1 - p.blue_share), red_gain = gain / (1 - p.red_share);
    for (int y = top; y < bottom; y++) {
        for (int x = 0; x < p.chroma_width; x += LANES) {
            Differences sum = encode_luma(&p, x << p.shift_x, y);
            if (p.shift_x) {
                Differences next = encode_luma(&p, 2 * x + LANES, y);
                sum = (Differences){add_pairs(sum.blue, next.blue), add_pairs(sum.red, next.red)};
            }
            if (p.cb) {
                size_t at = (size_t)y * (size_t)p.chroma_width + (size_t)x;
                store_levels(p.cb + at, p.chroma_width - x, sum.blue * blue_gain + (float)NEUTRAL);
                store_levels(p.cr + at, p.chroma_width - x, sum.red * red_gain + (float)NEUTRAL);
            }
        }
    }
}
