#include "fx/ntscify/screen_kernel.h"

#include "base/maths.h"
#include "image/pixels.h"

#define FULL_BULGE 0.16f
#define MASK_DEPTH 0.3f

SIMD_INLINE f32x8 cos_turns(f32x8 turns) {
    return f32x8_sin_turns(turns + 0.25f);
}

// Moves a place on the glass to the place in the picture that shows there; the middles of the edges stay put.
// Returns how much of the pixel lies on the tube.
SIMD_INLINE f32x8 bend(const Tube *tube, f32x8 *x, f32x8 *y) {
    float half_width = (float)tube->to.width / 2, half_height = (float)tube->to.height / 2,
          bulge = FULL_BULGE * (float)tube->screen.curve;
    f32x8 u = *x / half_width - 1, v = *y / half_height - 1, spread = (1 + bulge * (u * u + v * v)) / (1 + bulge);
    *x = (u * spread + 1) * half_width, *y = (v * spread + 1) * half_height;
    f32x8 inside = f32x8_min(half_width - f32x8_abs(*x - half_width), half_height - f32x8_abs(*y - half_height));
    return f32x8_clamp(inside + 0.5f, 0, 1);
}

SIMD_INLINE void add_glow(const Tube *tube, Pixels *p, f32x8 x, f32x8 y) {
    Pixels halo = pixels_sample(&tube->halo, x * ((float)tube->halo.width / (float)tube->to.width),
                                y * ((float)tube->halo.height / (float)tube->to.height));
    // Squaring makes bright areas glow the most.
    float gain = (float)tube->screen.glow / (255 * 255);
    p->r += (255 - p->r) * halo.r * halo.r * gain, p->g += (255 - p->g) * halo.g * halo.g * gain,
        p->b += (255 - p->b) * halo.b * halo.b * gain;
}

SIMD_INLINE void shade_mask(const Tube *tube, Pixels *p, i32x8 column, int row) {
    int triad = 3 * max_int(1, (tube->pitch + 2) / 4);
    f32x8 turns = (f32x8_from(column) + 0.5f) / (float)triad, whole = f32x8_floor(turns), gain = f32x8_all(1);
    if (tube->screen.mask == MASK_SLOT) {
        int slot = 4 * triad / 3;
        gain = 0.9f - 0.2f * cos_turns((float)(row % slot) / (float)slot + whole / 2);
    }
    turns -= whole;
    p->r *= gain * (0.95f + MASK_DEPTH * cos_turns(turns - 1 / 6.0f));
    p->g *= gain * (0.95f + MASK_DEPTH * cos_turns(turns - 3 / 6.0f));
    p->b *= gain * (0.95f + MASK_DEPTH * cos_turns(turns - 5 / 6.0f));
}

void KERNEL(screen_rows)(void *job, int top, int bottom) {
    const Tube tube = *(const Tube *)job;
    int channels = tube.to.channels;
    for (int row = top; row < bottom; row++) {
        for (int left = 0; left < tube.to.width; left += LANES) {
            f32x8 x = f32x8_from(LANE_INDEX + left) + 0.5f, y = f32x8_all((float)row + 0.5f), flat_y = y,
                  on_tube = f32x8_all(1);
            if (tube.screen.curve > 0)
                on_tube = bend(&tube, &x, &y);
            Pixels p = tube.screen.curve > 0 ? pixels_sample(&tube.from, x, y)
                                             : pixels_unpack(pixels_load(frame_pixel(&tube.from, left, row), channels));
            // Lines under four pixels apart cannot bend without beating against the pixels.
            f32x8 gain = 1 - (float)tube.screen.scanlines *
                                 (0.25f + 0.5f * cos_turns(((tube.pitch < 4 ? flat_y : y) + 0.5f) / (float)tube.pitch));
            p.r *= gain, p.g *= gain, p.b *= gain;
            if (tube.screen.mask != MASK_NONE)
                shade_mask(&tube, &p, LANE_INDEX + left, row);
            if (tube.halo.pixels)
                add_glow(&tube, &p, x, y);
            if (channels == 4)
                p.a *= on_tube;
            else
                p.r *= on_tube, p.g *= on_tube, p.b *= on_tube;
            pixels_store(frame_pixel(&tube.to, left, row), channels, tube.to.width - left, pixels_pack(p));
        }
    }
}
