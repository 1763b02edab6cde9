#include "fx/pixelsort/sort_kernel.h"

#include "base/maths.h"
#include "image/pixels.h"

#include <stdlib.h>

// Levels, as a root mean square over a tile.
enum { NOISE = 8 };

SIMD_INLINE int squared_change(const uint8_t *a, const uint8_t *b, int bytes) {
    int sum = 0;
    for (int i = 0; i < bytes; i++) {
        int16_t change = (int16_t)(a[i] - b[i]);
        sum += change * change;
    }
    return sum;
}

void KERNEL(sort_steady_rows)(void *context, int first_row, int end_row) {
    enum { TILE_BYTES = 48 }; // whole pixels, with alpha or without
    const SteadyJob *job = context;
    const int row_bytes = (int)frame_row_bytes(job->frame);
    for (int row = first_row; row < end_row; row++) {
        int top = row * STEADY_TILE, bottom = min_int(top + STEADY_TILE, job->frame->height);
        for (int left = 0; left < row_bytes; left += TILE_BYTES) {
            int bytes = min_int(TILE_BYTES, row_bytes - left), sum = 0;
            for (int y = top; y < bottom; y++) {
                const uint8_t *a = frame_row(job->steady, y) + left, *b = frame_row(job->frame, y) + left;
                sum += bytes == TILE_BYTES ? squared_change(a, b, TILE_BYTES) : squared_change(a, b, bytes);
            }
            if (sum <= NOISE * NOISE * bytes * (bottom - top))
                continue;
            for (int y = top; y < bottom; y++)
                memcpy(frame_row(job->steady, y) + left, frame_row(job->frame, y) + left, (size_t)bytes);
        }
    }
}

SIMD_INLINE Pixels load(const Frame *frame, int x, int y) {
    return pixels_unpack(pixels_load(frame_pixel(frame, x, y), frame->channels));
}

SIMD_INLINE f32x8 lightness(Pixels p) {
    return LUMA_OF(p.r, p.g, p.b);
}

// Hue and saturation are HSV's, on the scale 0..255.
SIMD_INLINE f32x8 key_of(SortKey by, Pixels p) {
    if (by == BY_LIGHTNESS)
        return lightness(p);
    f32x8 most = f32x8_max(p.r, f32x8_max(p.g, p.b)), chroma = most - f32x8_min(p.r, f32x8_min(p.g, p.b));
    if (by == BY_SATURATION)
        return 255 * chroma / f32x8_max(most, f32x8_all(1));
    f32x8 sixths = f32x8_select(most == p.r, p.g - p.b,
                                f32x8_select(most == p.g, p.b - p.r + 2 * chroma, p.r - p.g + 4 * chroma)) /
                   f32x8_max(chroma, f32x8_all(1));
    return f32x8_select(sixths < 0, sixths + 6, sixths) * (255 / 6.0f);
}

// Pixels at the right edge have nothing to their right to differ from.
SIMD_INLINE f32x8 contrast(const TagJob *job, int x, int y, f32x8 here) {
    const Frame *frame = job->frame;
    f32x8 right = lightness(load(frame, min_int(x + job->reach, frame->width - 1), y));
    f32x8 below = lightness(load(frame, x, min_int(y + job->reach, frame->height - 1)));
    right = f32x8_select(LANE_INDEX + x + job->reach < frame->width, right, here);
    return f32x8_max(f32x8_abs(right - here), f32x8_abs(below - here));
}

void KERNEL(sort_tag_rows)(void *context, int first_row, int end_row) {
    typedef uint16_t u16x8 __attribute__((vector_size(16)));
    const TagJob job = *(const TagJob *)context;
    const SortParams params = *job.params;
    const int width = job.frame->width, flip = params.reverse ? 255 : 0;
    for (int y = first_row; y < end_row; y++) {
        uint16_t *row = job.tags + (size_t)y * (size_t)width;
        for (int x = 0; x < width; x += LANES) {
            Pixels p = load(job.frame, x, y);
            i32x8 is_in_run = p.a > 0;
            if (params.runs == RUNS_THRESHOLD || params.runs == RUNS_EDGES) {
                f32x8 level = params.runs == RUNS_EDGES ? contrast(&job, x, y, lightness(p)) : lightness(p);
                is_in_run &= (level >= job.low - 0.5f) & (level < job.high + 0.5f);
            }
            i32x8 key = i32x8_from(key_of(params.by, p) + 0.5f) ^ flip;
            u16x8 tags = __builtin_convertvector(key | (is_in_run & TAG_IN_RUN), u16x8);
            if (x + LANES <= width)
                memcpy(row + x, &tags, sizeof tags);
            else
                memcpy(row + x, &tags, (size_t)(width - x) * sizeof *row);
        }
    }
}
