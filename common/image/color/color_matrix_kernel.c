#include "image/color/color_matrix_kernel.h"

#include "image/pixels.h"

SIMD_INLINE f32x8 weigh(const float row[5], Pixels in, int channels) {
    f32x8 sum = in.r * row[0] + in.g * row[1] + in.b * row[2];
    return channels == 4 ? sum + in.a * row[3] + row[4] : sum + (255 * row[3] + row[4]);
}

// Rounding can take a blend of the primaries up to this sum.
#define BLEND_SUM 256.0f

SIMD_INLINE Pixels soften(Pixels p, float shoulder) {
    f32x8 gain = 1 / (1 + f32x8_max(p.r + p.g + p.b - BLEND_SUM, f32x8_all(0)) * (shoulder / 255));
    return (Pixels){p.r * gain, p.g * gain, p.b * gain, p.a};
}

SIMD_INLINE i32x8 transform(const MatrixJob *job, i32x8 packed, int channels) {
    Pixels in = pixels_unpack(packed);
    f32x8 rows[3];
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++)
        rows[c] = weigh(job->m[c], job->is_soft ? soften(in, job->shoulders.of[c]) : in, channels);
    Pixels out = {rows[0], rows[1], rows[2], {0}};
    if (channels == 4)
        out.a = weigh(job->m[3], in, channels);
    return pixels_pack(out);
}

SIMD_INLINE void transform_run(MatrixJob job, uint8_t *at, int count, int channels) {
    size_t step = (size_t)LANES * (size_t)channels;
    for (; count >= 2 * LANES; count -= LANES, at += step)
        pixels_store(at, channels, LANES, transform(&job, pixels_load(at, channels), channels));
    for (; count > 0; count -= LANES, at += step)
        pixels_store(at, channels, count, transform(&job, pixels_load_exactly(at, channels, count), channels));
}

void KERNEL(color_matrix_rows)(void *job, int top, int bottom) {
    const MatrixJob *matrix = job;
    const Frame *frame = matrix->frame;
    if (frame->channels == 4)
        transform_run(*matrix, frame_row(frame, top), (bottom - top) * frame->width, 4);
    else
        transform_run(*matrix, frame_row(frame, top), (bottom - top) * frame->width, 3);
}
