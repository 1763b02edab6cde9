#include "image/resample_kernel.h"

#include "base/maths.h"
#include "base/simd.h"

typedef float f32x4 __attribute__((vector_size(16)));

// A sum must wait for its last term, so each loop keeps this many vectors of sums going.
enum { SUMS = 4 };

// Zooms have this many, and their loops are built for it.
enum { ENLARGING_TAPS = 4 };

SIMD_INLINE f32x8 spread_alphas(f32x8 two_pixels) {
    return __builtin_shufflevector(two_pixels, two_pixels, 3, 3, 3, 3, 7, 7, 7, 7);
}

SIMD_INLINE f32x8 scale_colors(f32x8 two_pixels, f32x8 gain) {
    return two_pixels * f32x8_select((LANE_INDEX & 3) == 3, f32x8_all(1), gain);
}

SIMD_INLINE void blend_rows(const Resampling *job, int y, float *line, int channels, int taps) {
    const float *weights = job->down.weights + (size_t)y * (size_t)taps;
    const uint8_t *top = frame_row(job->from, job->down.first[y]);
    size_t stride = job->from->stride, length = frame_row_bytes(job->from);
    for (size_t i = 0; i < length; i += SUMS * LANES) {
        f32x8 sums[SUMS] = {0};
#pragma GCC unroll 4
        for (int tap = 0; tap < taps; tap++) {
#pragma GCC unroll 4
            for (size_t k = 0; k < SUMS; k++) {
                f32x8 levels = f32x8_from(i32x8_load_bytes(top + (size_t)tap * stride + i + k * LANES));
                if (channels == 4)
                    levels = scale_colors(levels, spread_alphas(levels) * (1 / 255.0f));
                sums[k] += levels * weights[tap];
            }
        }
#pragma GCC unroll 4
        for (size_t k = 0; k < SUMS; k++)
            if (i + k * LANES < length)
                f32x8_store(line + i + k * LANES, sums[k]);
    }
}

SIMD_INLINE void round_line(uint8_t *out, const float *line, size_t count) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        i32x8_store_bytes(out + i, i32x8_from(f32x8_load(line + i) + 0.5f));
    for (; i < count; i++)
        out[i] = to_byte(line[i]);
}

// Writes four bytes for each, whatever the channels.
SIMD_INLINE void store_two_pixels(uint8_t *to, f32x4 left, f32x4 right, int channels) {
    f32x8 both = __builtin_shufflevector(left, right, 0, 1, 2, 3, 4, 5, 6, 7);
    if (channels == 4) {
        f32x8 alphas = spread_alphas(both);
        both = scale_colors(both, f32x8_select(f32x8_to_byte(alphas) > 0, 255 / alphas, f32x8_all(0)));
    }
    i32x8_store_bytes(to, f32x8_to_byte(both));
}

SIMD_INLINE void blend_columns(const Resampling *job, int y, const float *line, size_t channels, size_t taps) {
    uint8_t *out = frame_row(job->to, y);
    const ResampleAxis across = job->across;
    size_t width = (size_t)job->to->width;
    for (size_t x = 0; x < width; x += SUMS) {
        const float *from[SUMS], *weights[SUMS];
#pragma GCC unroll 4
        for (size_t k = 0; k < SUMS; k++) {
            size_t column = x + k < width ? x + k : x;
            from[k] = line + (size_t)across.first[column] * channels;
            weights[k] = across.weights + column * taps;
        }
        f32x4 sums[SUMS] = {0}, pixel;
#pragma GCC unroll 4
        for (size_t tap = 0; tap < taps; tap++) {
#pragma GCC unroll 4
            for (size_t k = 0; k < SUMS; k++) {
                memcpy(&pixel, from[k] + tap * channels, sizeof pixel);
                sums[k] += pixel * weights[k][tap];
            }
        }
        uint8_t bytes[SUMS * 4];
        store_two_pixels(bytes, sums[0], sums[1], (int)channels);
        store_two_pixels(bytes + LANES, sums[2], sums[3], (int)channels);
        // Away from the row's end, a fourth byte does no harm: the next pixel replaces it.
        if (x + SUMS < width) {
#pragma GCC unroll 4
            for (size_t k = 0; k < SUMS; k++)
                memcpy(out + (x + k) * channels, bytes + 4 * k, 4);
            continue;
        }
        for (size_t k = 0; x + k < width; k++)
            memcpy(out + (x + k) * channels, bytes + 4 * k, channels);
    }
}

void KERNEL(resample_row)(const Resampling *job, int y, float *line) {
    if (job->from->channels == 4) {
        blend_rows(job, y, line, 4, job->down.taps);
        blend_columns(job, y, line, 4, (size_t)job->across.taps);
        return;
    }
    if (job->down.taps == ENLARGING_TAPS)
        blend_rows(job, y, line, 3, ENLARGING_TAPS);
    else
        blend_rows(job, y, line, 3, job->down.taps);
    if (job->to->width == job->from->width && job->across.taps == 1)
        round_line(frame_row(job->to, y), line, frame_row_bytes(job->to));
    else if (job->across.taps == ENLARGING_TAPS)
        blend_columns(job, y, line, 3, ENLARGING_TAPS);
    else
        blend_columns(job, y, line, 3, (size_t)job->across.taps);
}

void KERNEL(resample_halve_rows)(void *resampling, int top, int bottom) {
    enum { RUN = 256 };
    const Resampling *job = resampling;
    uint8_t means[RUN * 6];
    for (int y = top; y < bottom; y++) {
        for (int left = 0; left < job->to->width; left += RUN) {
            int count = min_int(RUN, job->to->width - left);
            const uint8_t *upper = frame_pixel(job->from, 2 * left, 2 * y), *lower = upper + job->from->stride;
            // Every byte is averaged with the next pixel's, which vectorizes; every other pixel is then kept.
            for (int i = 0; i < 6 * count - 3; i++)
                means[i] = (uint8_t)((upper[i] + upper[i + 3] + lower[i] + lower[i + 3] + 2) >> 2);
            uint8_t *out = frame_pixel(job->to, left, y);
            for (int x = 0; x < count; x++)
                memcpy(out + 3 * x, means + 6 * x, 3);
        }
    }
}
