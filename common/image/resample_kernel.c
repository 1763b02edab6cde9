#include "image/resample_kernel.h"

#include "base/maths.h"
#include "base/simd.h"

typedef float f32x4 __attribute__((vector_size(16)));

SIMD_INLINE void blend_rows(const Resampling *job, int y, float *line, int channels) {
    const float *weights = job->down.weights + (size_t)y * (size_t)job->down.taps;
    const uint8_t *top = frame_row(job->from, job->down.first[y]);
    size_t stride = frame_stride(job->from);
    for (size_t i = 0; i < stride; i += LANES) {
        f32x8 sum = {0};
        for (int tap = 0; tap < job->down.taps; tap++) {
            f32x8 levels = f32x8_from(i32x8_load_bytes(top + (size_t)tap * stride + i));
            if (channels == 4) {
                f32x8 share = __builtin_shufflevector(levels, levels, 3, 3, 3, 3, 7, 7, 7, 7) * (1 / 255.0f);
                levels *= f32x8_select((LANE_INDEX & 3) == 3, f32x8_all(1), share);
            }
            sum += levels * weights[tap];
        }
        f32x8_store(line + i, sum);
    }
}

SIMD_INLINE void blend_columns(const Resampling *job, int y, const float *line, int channels) {
    uint8_t *out = frame_row(job->to, y);
    const float *weights = job->across.weights;
    for (int x = 0; x < job->to->width; x++, out += channels) {
        const float *from = line + (size_t)job->across.first[x] * (size_t)channels;
        f32x4 sum = {0}, pixel;
        for (int tap = 0; tap < job->across.taps; tap++, from += channels) {
            memcpy(&pixel, from, sizeof pixel);
            sum += pixel * *weights++;
        }
        if (channels == 4) {
            out[3] = to_byte(sum[3]);
            sum *= out[3] ? 255 / sum[3] : 0;
        }
        for (int c = 0; c < 3; c++)
            out[c] = to_byte(sum[c]);
    }
}

void KERNEL(resample_row)(const Resampling *job, int y, float *line) {
    if (job->from->channels == 4) {
        blend_rows(job, y, line, 4);
        blend_columns(job, y, line, 4);
    } else {
        blend_rows(job, y, line, 3);
        blend_columns(job, y, line, 3);
    }
}
