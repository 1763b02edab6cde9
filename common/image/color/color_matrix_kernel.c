#include "image/color/color_matrix_kernel.h"

#include "image/pixels.h"

// Rounding can take a blend of the primaries up to this sum.
#define BLEND_SUM 256.0f

// Each step is taken for so many vectors in turn, so that the processor has independent work to overlap.
enum { GROUPS = 4 };
#define EACH_GROUP(g) _Pragma("GCC unroll 4") for (int g = 0; g < GROUPS; g++) // NOLINT(bugprone-macro-parentheses)

SIMD_INLINE f32x8 weigh(const float row[5], Pixels in, f32x8 divisor, int channels, bool is_soft) {
    f32x8 sum = in.r * row[0] + in.g * row[1] + in.b * row[2];
    if (is_soft)
        sum /= divisor;
    return channels == 4 ? sum + in.a * row[3] + row[4] : sum + (255 * row[3] + row[4]);
}

// Reads a few bytes past its pixels.
SIMD_INLINE void transform_groups(const MatrixJob *job, uint8_t *at, int channels, bool is_soft) {
    size_t step = (size_t)LANES * (size_t)channels;
    Pixels in[GROUPS];
    f32x8 excess[GROUPS], out[4][GROUPS] = {0};
    EACH_GROUP (g) {
        in[g] = pixels_unpack(pixels_load(at + (size_t)g * step, channels));
        excess[g] = f32x8_max(in[g].r + in[g].g + in[g].b - BLEND_SUM, f32x8_all(0));
    }
#pragma GCC unroll 4
    for (int c = 0; c < channels; c++) {
        float slope = c < 3 ? job->shoulders.of[c] / 255 : 0;
        EACH_GROUP (g) {
            out[c][g] = weigh(job->m[c], in[g], 1 + excess[g] * slope, channels, is_soft && c < 3);
        }
    }
    EACH_GROUP (g) {
        pixels_store(at + (size_t)g * step, channels, LANES,
                     pixels_pack((Pixels){out[0][g], out[1][g], out[2][g], out[3][g]}));
    }
}

// The end goes by way of a copy, as another thread may be writing what follows it.
SIMD_INLINE void transform_run(MatrixJob job, uint8_t *at, int count, int channels, bool is_soft) {
    size_t step = (size_t)GROUPS * LANES * (size_t)channels, left = (size_t)count * (size_t)channels;
    uint8_t copy[GROUPS * LANES * 4] = {0};
    while (left > 0) {
        size_t bytes = left < step ? left : step;
        bool is_near_end = left < 2 * step;
        if (is_near_end)
            memcpy(copy, at, bytes);
        transform_groups(&job, is_near_end ? copy : at, channels, is_soft);
        if (is_near_end)
            memcpy(at, copy, bytes);
        at += bytes;
        left -= bytes;
    }
}

void KERNEL(color_matrix_rows)(void *job, int top, int bottom) {
    const MatrixJob *matrix = job;
    const Frame *frame = matrix->frame;
    uint8_t *pixels = frame_row(frame, top);
    int count = (bottom - top) * frame->width;
    if (frame->channels == 4)
        transform_run(*matrix, pixels, count, 4, matrix->is_soft);
    else if (matrix->is_soft)
        transform_run(*matrix, pixels, count, 3, true);
    else
        transform_run(*matrix, pixels, count, 3, false);
}
