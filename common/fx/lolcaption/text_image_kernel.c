#include "fx/lolcaption/text_image_kernel.h"

#include "image/pixels.h"

static inline void raise_run(uint8_t *restrict to, const uint8_t *restrict from) {
    for (int i = 0; i < STAMP_RUN; i++)
        to[i] = to[i] > from[i] ? to[i] : from[i];
}

void KERNEL(text_image_stamp)(uint8_t *plane, size_t stride, const uint8_t *stamp, int stamp_stride, int rows) {
    for (int y = 0; y < rows; y++, plane += stride, stamp += stamp_stride)
        for (int x = 0; x < stamp_stride; x += STAMP_RUN)
            raise_run(plane + x, stamp + x);
}

// `top` is premultiplied.
SIMD_INLINE void put_under(Pixels *top, Color color, f32x8 coverage) {
    f32x8 share = coverage * (255 - top->a) * ((float)color.a / (255.0f * 255 * 255));
    top->r += share * (float)color.r;
    top->g += share * (float)color.g;
    top->b += share * (float)color.b;
    top->a += share * 255;
}

// The outline and the shadow stay outside the letters, so translucent letters show the picture.
void KERNEL(text_image_layer_row)(uint8_t *letters, const uint8_t *outline, const float *shadow, int width,
                                  const TextDecoration *decoration, float opacity) {
    for (int x = 0; x < width; x += LANES) {
        Pixels fill = pixels_premultiply(pixels_unpack(pixels_load(letters + 4 * x, 4))), all = fill;
        put_under(&all, decoration->outline_color, f32x8_from(i32x8_load_bytes(outline + x)));
        put_under(&all, decoration->shadow_color, f32x8_load(shadow + x));
        float lost = 1 - opacity;
        all = (Pixels){all.r - fill.r * lost, all.g - fill.g * lost, all.b - fill.b * lost, all.a - fill.a * lost};
        pixels_store(letters + 4 * x, 4, width - x, pixels_pack(pixels_unpremultiply(all)));
    }
}
