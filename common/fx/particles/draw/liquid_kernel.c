#include "fx/particles/draw/liquid_kernel.h"

#include "base/maths.h"
#include "image/pixels.h"

static const float OPACITY = 0.94f;

// The outline is softened over one pixel, by how fast the amount of fluid changes there.
SIMD_INLINE i32x8 cover(i32x8 backdrop, const i32x8 corners[4], f32x8 across, f32x8 down, float cells_per_pixel) {
    Pixels left = pixels_mix(pixels_unpack(corners[0]), pixels_unpack(corners[2]), down);
    Pixels right = pixels_mix(pixels_unpack(corners[1]), pixels_unpack(corners[3]), down),
           fluid = pixels_mix(left, right, across);
    f32x8 slope = f32x8_abs(right.a - left.a) + f32x8_abs(pixels_unpack(corners[2]).a - pixels_unpack(corners[0]).a);
    f32x8 share = f32x8_clamp((fluid.a - LIQUID_OUTLINE) / (slope * cells_per_pixel + 1) + 0.5f, 0, 1) * OPACITY;
    fluid.a = f32x8_all(255);
    return pixels_pack(pixels_unpremultiply(pixels_mix(pixels_premultiply(pixels_unpack(backdrop)), fluid, share)));
}

void KERNEL(liquid_enlarge_rows)(void *enlarging, int top, int bottom) {
    const Enlarging *job = enlarging;
    const Frame *shaded = job->shaded;
    const int width = job->out->width, channels = job->out->channels;
    const float step_x = (float)shaded->width / (float)width, step_y = (float)shaded->height / (float)job->out->height;
    for (int y = top; y < bottom; y++) {
        float v = clampf(((float)y + 0.5f) * step_y - 0.5f, 0, (float)shaded->height - 1);
        int row = min_int((int)v, shaded->height - 2);
        const uint8_t *upper = frame_row(shaded, row), *lower = frame_row(shaded, row + 1),
                      *from = frame_row(job->backdrop, y);
        uint8_t *to = frame_row(job->out, y);
        for (int x = 0; x < width; x += LANES) {
            f32x8 u = f32x8_clamp((f32x8_from(LANE_INDEX + x) + 0.5f) * step_x - 0.5f, 0, (float)shaded->width - 1);
            i32x8 column = i32x8_min(i32x8_from(u), i32x8_all(shaded->width - 2)),
                  packed = pixels_load(from + x * channels, channels);
            if (i32x8_any((i32x8_load(upper + 4 * column[0]) | i32x8_load(lower + 4 * column[0])) != 0)) {
                // A cell is no narrower than a pixel, so eight pixels lie within eight cells.
                const uint8_t *above = upper + 4 * column[0], *below = lower + 4 * column[0];
                i32x8 lanes = column - column[0];
                i32x8 corners[] = {i32x8_pick(i32x8_load(above), lanes), i32x8_pick(i32x8_load(above + 4), lanes),
                                   i32x8_pick(i32x8_load(below), lanes), i32x8_pick(i32x8_load(below + 4), lanes)};
                packed = cover(packed, corners, u - f32x8_from(column), f32x8_all(v - (float)row), step_x);
            }
            pixels_store(to + x * channels, channels, width - x, packed);
        }
    }
}
