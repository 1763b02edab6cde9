#include "fx/pixelize/dither_kernel.h"

#include "base/maths.h"
#include "image/pixels.h"

// The table is read one lane at a time, since other threads may be filling it.
SIMD_INLINE void look_up(const MixTable *table, const uint8_t *pixels, int channels, int count, InkMix *mixes) {
    int32_t cells[PATTERN_SIDE];
    for (int x = 0; x < count; x += LANES) {
        i32x8 packed = pixels_load(pixels + x * channels, channels);
        i32x8_store(cells + x, (packed >> 2 & 63) | (packed >> 4 & 63 << 6) | (packed >> 6 & 63 << 12));
    }
    _Atomic(InkMix) *known = table->cells;
    for (int x = 0; x < count; x++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): the loop above fills whole vectors
        InkMix mix = atomic_load_explicit(&known[cells[x]], memory_order_relaxed);
        mixes[x] = __builtin_expect(mix != 0, 1) ? mix : mixes_fill(table, cells[x]);
    }
}

SIMD_INLINE void dither_row(OrderedDither job, int y, int channels) {
    int width = job.blocks->width;
    const float *thresholds = job.pattern->at[y % PATTERN_SIDE];
    InkMix mixes[PATTERN_SIDE] = {0};
    uint8_t inks[PATTERN_SIDE];
    for (int left = 0; left < width; left += PATTERN_SIDE) {
        int count = min_int(width - left, PATTERN_SIDE);
        look_up(job.mixes, frame_pixel(job.blocks, left, y), channels, count, mixes);
        for (int x = 0; x < PATTERN_SIDE; x += LANES) {
            i32x8 mix = i32x8_load(mixes + x);
            f32x8 share = f32x8_from(mix >> 16 & MIX_SHARE_STEPS) * (1.0f / MIX_SHARE_STEPS);
            f32x8 middle = f32x8_from(mix >> 26 & MIX_MIDDLE_STEPS) * (1.0f / MIX_MIDDLE_STEPS);
            i32x8 is_light = share > middle + (f32x8_load(thresholds + x) - middle) * job.strength;
            i32x8_store_bytes(inks + x, i32x8_select(is_light, mix >> 8, mix) & 255);
        }
        memcpy(job.indices + (size_t)y * (size_t)width + (size_t)left, inks, (size_t)count);
    }
}

void KERNEL(dither_ordered_rows)(void *dither, int top, int bottom) {
    const OrderedDither *job = dither;
    for (int y = top; y < bottom; y++) {
        if (job->blocks->channels == 4)
            dither_row(*job, y, 4);
        else
            dither_row(*job, y, 3);
    }
}

SIMD_INLINE void paint_pixels(BlockPainting job, int y, int channels) {
    int width = job.blocks->width;
    const uint8_t *inks = job.indices + (size_t)y * (size_t)width, *from = frame_row(job.blocks, y);
    uint8_t *to = frame_row(job.out, y);
    for (int x = 0; x < width; x += LANES) {
        i32x8 colors = i32x8_gather(job.colors, i32x8_load_bytes(inks + x) * 4);
        if (channels == 4)
            colors &= pixels_load(from + 4 * x, 4) | 0xffffff;
        pixels_store(to + x * channels, channels, width - x, colors);
    }
}

// A block's colour is stored eight pixels at a time, and the next block covers what spills over.
SIMD_INLINE void paint_squares(BlockPainting job, int y, int channels) {
    const uint8_t *inks = job.indices + (size_t)y * (size_t)job.blocks->width;
    int width = job.out->width, top = y * job.side;
    uint8_t *to = frame_row(job.out, top);
    for (int column = 0; column < job.blocks->width; column++) {
        Color color = job.colors[inks[column]];
        color.a = channels == 4 ? frame_pixel(job.blocks, column, y)[3] : 255;
        int32_t packed;
        memcpy(&packed, &color, sizeof packed);
        for (int x = column * job.side; x < min_int((column + 1) * job.side, width); x += LANES)
            pixels_store(to + x * channels, channels, width - x, i32x8_all(packed));
    }
    for (int row = top + 1; row < min_int(top + job.side, job.out->height); row++)
        memcpy(frame_row(job.out, row), to, frame_row_bytes(job.out));
}

void KERNEL(dither_paint_rows)(void *painting, int top, int bottom) {
    const BlockPainting *job = painting;
    bool has_alpha = job->out->channels == 4;
    for (int y = top; y < bottom; y++) {
        if (job->side == 1 && has_alpha)
            paint_pixels(*job, y, 4);
        else if (job->side == 1)
            paint_pixels(*job, y, 3);
        else if (has_alpha)
            paint_squares(*job, y, 4);
        else
            paint_squares(*job, y, 3);
    }
}
