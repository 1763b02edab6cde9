#include "image/placement_kernel.h"

#include "image/pixels.h"

SIMD_INLINE f32x8 share_inside(f32x8 place, int side, float gain) {
    return f32x8_clamp(f32x8_min(place, (float)side - place) * gain + 0.5f, 0, 1);
}

void KERNEL(placement_warp_rows)(void *warping, int top, int bottom) {
    const Warping *job = warping;
    const Frame *from = job->from;
    for (int y = top; y < bottom; y++) {
        float left = (float)(job->origin[0] + y * job->down[0]), upper = (float)(job->origin[1] + y * job->down[1]);
        for (int x = 0; x < job->to->width; x += LANES) {
            f32x8 columns = f32x8_from(LANE_INDEX + x);
            f32x8 across = left + columns * (float)job->across[0], down = upper + columns * (float)job->across[1];
            f32x8 inside = f32x8_all(1);
            if (job->rim_gain[0] > 0)
                inside = share_inside(across, from->width, job->rim_gain[0]) *
                         share_inside(down, from->height, job->rim_gain[1]);
            Pixels pixels = {0};
            if (i32x8_any(inside > 0))
                pixels = pixels_sample(from, across, down);
            pixels.a *= inside;
            pixels_store(frame_pixel(job->to, x, y), job->to->channels, job->to->width - x, pixels_pack(pixels));
        }
    }
}
