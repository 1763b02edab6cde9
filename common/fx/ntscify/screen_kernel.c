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
SIMD_INLINE f32x8 bend(const ScreenJob *pass, f32x8 *x, f32x8 *y) {
    float half_width = (float)pass->to.width / 2, half_height = (float)pass->to.height / 2,
          bulge = FULL_BULGE * (float)pass->screen.curve;
    f32x8 u = *x / half_width - 1, v = *y / half_height - 1, spread = (1 + bulge * (u * u + v * v)) / (1 + bulge);
    *x = (u * spread + 1) * half_width, *y = (v * spread + 1) * half_height;
    f32x8 inside = f32x8_min(half_width - f32x8_abs(*x - half_width), half_height - f32x8_abs(*y - half_height));
    return f32x8_clamp(inside + 0.5f, 0, 1);
}

SIMD_INLINE void add_glow(const ScreenJob *pass, Pixels *p, f32x8 x, f32x8 y) {
    Pixels halo = pixels_sample(&pass->halo, x * ((float)pass->halo.width / (float)pass->to.width),
                                y * ((float)pass->halo.height / (float)pass->to.height));
    // Squaring makes bright areas glow the most.
    float gain = (float)pass->screen.glow / (255 * 255);
    p->r += (255 - p->r) * halo.r * halo.r * gain, p->g += (255 - p->g) * halo.g * halo.g * gain,
        p->b += (255 - p->b) * halo.b * halo.b * gain;
}

SIMD_INLINE void shade_mask(const ScreenJob *pass, Pixels *p, i32x8 column, int row) {
    int triad = 3 * max_int(1, (pass->pitch + 2) / 4);
    f32x8 turns = (f32x8_from(column) + 0.5f) / (float)triad, whole = f32x8_floor(turns), gain = f32x8_all(1);
    if (pass->screen.mask == MASK_SLOT) {
        int slot = 4 * triad / 3;
        gain = 0.9f - 0.2f * cos_turns((float)(row % slot) / (float)slot + whole / 2);
    }
    turns -= whole;
    p->r *= gain * (0.95f + MASK_DEPTH * cos_turns(turns - 1 / 6.0f));
    p->g *= gain * (0.95f + MASK_DEPTH * cos_turns(turns - 3 / 6.0f));
    p->b *= gain * (0.95f + MASK_DEPTH * cos_turns(turns - 5 / 6.0f));
}

void KERNEL(screen_rows)(void *job, int top, int bottom) {
    const ScreenJob pass = *(const ScreenJob *)job;
    int channels = pass.to.channels;
    for (int row = top; row < bottom; row++) {
        for (int left = 0; left < pass.to.width; left += LANES) {
            f32x8 x = f32x8_from(LANE_INDEX + left) + 0.5f, y = f32x8_all((float)row + 0.5f), flat_y = y,
                  on_tube = f32x8_all(1);
            if (pass.screen.curve > 0)
                on_tube = bend(&pass, &x, &y);
            Pixels p = pass.screen.curve > 0 ? pixels_sample(&pass.from, x, y)
                                             : pixels_unpack(pixels_load(frame_pixel(&pass.from, left, row), channels));
            // Lines under four pixels apart cannot bend without beating against the pixels.
            f32x8 gain = 1 - (float)pass.screen.scanlines *
                                 (0.25f + 0.5f * cos_turns(((pass.pitch < 4 ? flat_y : y) + 0.5f) / (float)pass.pitch));
            p.r *= gain, p.g *= gain, p.b *= gain;
            if (pass.screen.mask != MASK_NONE)
                shade_mask(&pass, &p, LANE_INDEX + left, row);
            if (pass.halo.pixels)
                add_glow(&pass, &p, x, y);
            if (channels == 4)
                p.a *= on_tube;
            else
                p.r *= on_tube, p.g *= on_tube, p.b *= on_tube;
            pixels_store(frame_pixel(&pass.to, left, row), channels, pass.to.width - left, pixels_pack(p));
        }
    }
}
