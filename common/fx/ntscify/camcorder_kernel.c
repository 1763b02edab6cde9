#include "fx/ntscify/camcorder_kernel.h"

#include "base/maths.h"
#include "fx/ntscify/bilinear.h"

// The most that edge enhancement adds or takes away, before its gain.
#define HALO_LIMIT_LEVELS 70.0f
#define KNEE_LEVEL 170.0f

// Glare is warm: long waves spread farthest in the sensor.
static const float BLOOM_TINT[3] = {1, 0.92f, 0.82f};

void KERNEL(camcorder_shake_rows)(void *shake_job, int top, int bottom) {
    const ShakeJob job = *(const ShakeJob *)shake_job;
    for (int row = top; row < bottom; row++) {
        float down = (float)row + 0.5f - (float)job.to.height / 2;
        for (int left = 0; left < job.to.width; left += LANES) {
            f32x8 across = f32x8_from(LANE_INDEX + left) + (0.5f - (float)job.to.width / 2);
            f32x8 x = across * job.zoom + (job.middle_x + down * job.x_per_y);
            f32x8 y = across * job.y_per_x + (job.middle_y + down * job.zoom);
            i32x8 packed =
                job.to.channels == 3 ? bilinear_rgb(&job.from, x, y) : pixels_pack(pixels_sample(&job.from, x, y));
            pixels_store(frame_pixel(&job.to, left, row), job.to.channels, job.to.width - left, packed);
        }
    }
}

// Cameras take their detail signal from green alone. The frame's edges extend outwards.
SIMD_INLINE f32x8 green_at(const Frame *frame, int left, int row, int channels) {
    const uint8_t *pixels = frame_row(frame, clamp_int(row, 0, frame->height - 1));
    i32x8 packed = left >= 0 && left + LANES <= frame->width
                       ? pixels_load(pixels + left * channels, channels)
                       : i32x8_gather(pixels, i32x8_clamp(LANE_INDEX + left, 0, frame->width - 1) * channels);
    return f32x8_from(packed >> 8 & 255);
}

SIMD_INLINE f32x8 halo_at(const ExposureJob *job, f32x8 green, int left, int row, int channels) {
    Size reach = job->halo_reach;
    f32x8 beside = green_at(&job->from, left - reach.width, row, channels) +
                   green_at(&job->from, left + reach.width, row, channels);
    f32x8 over = green_at(&job->from, left, row - reach.height, channels) +
                 green_at(&job->from, left, row + reach.height, channels);
    f32x8 detail = green * 1.5f - beside * 0.5f - over * 0.25f;
    return f32x8_clamp(detail, -HALO_LIMIT_LEVELS, HALO_LIMIT_LEVELS) * job->halo_gain;
}

// Above the knee the gain eases off, so that only white becomes white.
SIMD_INLINE f32x8 brighten(f32x8 level, float gain) {
    float easing = gain > 1 ? 1 / (255 - KNEE_LEVEL) - 1 / (255 * gain - KNEE_LEVEL) : 0;
    f32x8 lit = level * gain, over = f32x8_max(lit - KNEE_LEVEL, f32x8_all(0));
    return lit - over + over / (1 + over * easing);
}

SIMD_INLINE void expose_row(const ExposureJob *job, int row, int channels) {
    Size cells = job->bloom_cells;
    float place = clampf(((float)row + 0.5f) / BLOOM_CELL - 0.5f, 0, (float)(cells.height - 1));
    float down = place - floorf(place);
    const float *upper = job->bloom + (int)place * cells.width;
    const float *lower = down > 0 ? upper + cells.width : upper;
    f32x8 offset = (f32x8_from(LANE_INDEX) + 0.5f) / BLOOM_CELL - 0.5f;
    f32x8 to_before = f32x8_max(-offset, f32x8_all(0)), to_after = f32x8_max(offset, f32x8_all(0));
    float here = upper[0] + (lower[0] - upper[0]) * down, before = here;
    for (int left = 0; left < job->to.width; left += LANES) {
        int next = min_int(left / BLOOM_CELL + 1, cells.width - 1);
        float after = upper[next] + (lower[next] - upper[next]) * down;
        f32x8 bloom = here + to_before * (before - here) + to_after * (after - here);
        before = here;
        here = after;

        Pixels p = pixels_unpack(pixels_load(frame_pixel(&job->from, left, row), channels));
        f32x8 halo = halo_at(job, p.g, left, row, channels);
        f32x8 levels[3] = {p.r, p.g, p.b};
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++) {
            f32x8 lit = brighten(levels[c], job->gain[c]);
            lit += (255 - lit) * bloom * (BLOOM_TINT[c] / 255);
            levels[c] = f32x8_max(lit + halo, f32x8_all(0)) * (1 - job->black[c] / 255) + job->black[c];
        }
        pixels_store(frame_pixel(&job->to, left, row), channels, job->to.width - left,
                     pixels_pack((Pixels){levels[0], levels[1], levels[2], p.a}));
    }
}

void KERNEL(camcorder_expose_rows)(void *exposure_job, int top, int bottom) {
    const ExposureJob job = *(const ExposureJob *)exposure_job;
    for (int row = top; row < bottom; row++) {
        if (job.to.channels == 3)
            expose_row(&job, row, 3);
        else
            expose_row(&job, row, 4);
    }
}
