#include "image/color/lut_kernel.h"

#include "base/maths.h"
#include "image/pixels.h"

// Pixels go through each step in runs, so that the processor can overlap their look-ups.
enum { RUN_VECTORS = 16, RUN_PIXELS = RUN_VECTORS * LANES, CORNERS = 4 };

typedef struct {
    i32x8 nodes[CORNERS]; // byte offsets, and then what lies there
    f32x8 weights[CORNERS];
    i32x8 alpha;
} Tetrahedra;

// The path from a cell's darkest corner to its lightest takes the axes in the order of how far along each the colour
// is.
SIMD_INLINE void find_corners(const Lut *lut, i32x8 packed, Tetrahedra *found) {
    const int strides[3] = {4, 4 * lut->side, 4 * lut->side * lut->side},
              diagonal = strides[0] + strides[1] + strides[2];
    f32x8 along[3];
    i32x8 first = {0};
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++) {
        f32x8 place = f32x8_from(packed >> 8 * c & 255) * lut->scale[c] + lut->offset[c];
        place = f32x8_clamp(place, 0, (float)(lut->side - 1));
        i32x8 cell = i32x8_min(i32x8_from(place), i32x8_all(lut->side - 2));
        along[c] = place - f32x8_from(cell);
        first += cell * strides[c];
    }
    f32x8 high = f32x8_max(along[0], along[1]), low = f32x8_min(along[0], along[1]);
    f32x8 most = f32x8_max(high, along[2]), least = f32x8_min(low, along[2]);
    f32x8 middle = f32x8_max(low, f32x8_min(high, along[2]));
    i32x8 high_axis = i32x8_select(along[0] > along[1], i32x8_all(strides[0]), i32x8_all(strides[1]));
    i32x8 low_axis = strides[0] + strides[1] - high_axis;
    *found = (Tetrahedra){{first, first + i32x8_select(along[2] > high, i32x8_all(strides[2]), high_axis),
                           first + diagonal - i32x8_select(along[2] < low, i32x8_all(strides[2]), low_axis),
                           first + diagonal},
                          {1 - most, most - middle, middle - least, least},
                          packed & (int32_t)0xff000000};
}

SIMD_INLINE i32x8 blend_corners(const Tetrahedra *corners) {
    i32x8 packed = corners->alpha;
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++) {
        f32x8 steps = {0};
#pragma GCC unroll 4
        for (int i = 0; i < CORNERS; i++)
            steps += f32x8_from(corners->nodes[i] & 1023 << 10 * c) * corners->weights[i];
        packed |= f32x8_to_byte(steps * (LUT_STEP_LEVELS / (float)(1 << 10 * c)) + LUT_LOWEST_LEVEL) << 8 * c;
    }
    return packed;
}

SIMD_INLINE void map_pixels(Lut lut, uint8_t *at, int count, int channels) {
    Tetrahedra run[RUN_VECTORS];
    for (; count > 0; count -= RUN_PIXELS, at += RUN_PIXELS * channels) {
        int vectors = min_int(divide_up(count, LANES), RUN_VECTORS);
        for (int i = 0; i < vectors; i++)
            find_corners(&lut, pixels_load_exactly(at + i * LANES * channels, channels, count - i * LANES), &run[i]);
        for (int i = 0; i < vectors; i++)
#pragma GCC unroll 4
            for (int corner = 0; corner < CORNERS; corner++)
                run[i].nodes[corner] = i32x8_gather(lut.nodes, run[i].nodes[corner]);
        for (int i = 0; i < vectors; i++)
            pixels_store(at + i * LANES * channels, channels, count - i * LANES, blend_corners(&run[i]));
    }
}

void KERNEL(lut_rows)(void *job, int top, int bottom) {
    const LutJob *work = job;
    const Frame *frame = work->frame;
    if (frame->channels == 4)
        map_pixels(*work->lut, frame_row(frame, top), (bottom - top) * frame->width, 4);
    else
        map_pixels(*work->lut, frame_row(frame, top), (bottom - top) * frame->width, 3);
}
