#include "fx/particles/scenes/terrain_kernel.h"

#include "fx/particles/motion/field.h"
#include "image/pixels.h"

enum { SAMPLES_A_SIDE = 3 };

// The pixel at each place along one axis of the stage.
SIMD_INLINE i32x8 pixels_along(f32x8 place, float half, int side) {
    return i32x8_from(f32x8_clamp((place / half + 1) * ((float)side / 2), 0, (float)side - 1));
}

SIMD_INLINE f32x8 brightness_at(const uint8_t *row, i32x8 offsets, int channels) {
    Pixels p = pixels_unpack(i32x8_gather(row, offsets));
    f32x8 luma = LUMA_OF(p.r, p.g, p.b);
    return channels == 4 ? luma * p.a * (1 / 255.0f) : luma;
}

void KERNEL(terrain_sample_rows)(void *context, int top, int bottom) {
    const World *world = context;
    const Frame *picture = world->picture;
    int width = particles_field_extent(&world->field).width;
    float spacing = 1 / world->field.nodes_per_unit, gap = spacing / SAMPLES_A_SIDE;
    for (int row = top; row < bottom; row++) {
        Vector3 first = particles_field_place(world, 0, row);
        i32x8 lines = pixels_along(first.y + gap * f32x8_from(LANE_INDEX - 1), world->half_height, picture->height);
        for (int column = 0; column < width; column += LANES) {
            f32x8 x = first.x + f32x8_from(LANE_INDEX + column) * spacing, sum = {0};
            for (int across = -1; across <= 1; across++) {
                i32x8 offsets =
                    pixels_along(x + gap * (float)across, world->half_width, picture->width) * picture->channels;
                for (int down = 0; down < SAMPLES_A_SIDE; down++)
                    sum += brightness_at(frame_row(picture, lines[down]), offsets, picture->channels);
            }
            sum *= 1.0f / (SAMPLES_A_SIDE * SAMPLES_A_SIDE * 255);
            memcpy(world->field.heights + row * width + column, &sum,
                   (size_t)min_int(width - column, LANES) * sizeof(float));
        }
    }
}
