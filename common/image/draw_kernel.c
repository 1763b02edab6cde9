#include "image/draw_kernel.h"

#include "image/pixels.h"

SIMD_INLINE void lay_over(uint8_t *row, int channels, const uint8_t *rgba, int count) {
    for (; count > 0; count -= LANES, row += LANES * channels, rgba += LANES * 4) {
        i32x8 packed = pixels_load(rgba, 4);
        if (!i32x8_any(packed >> 24 != 0))
            continue;
        if (i32x8_any(packed >> 24 != -1)) {
            i32x8 old = pixels_load_exactly(row, channels, count);
            Pixels top = pixels_unpack(packed), under = pixels_unpack(old);
            f32x8 share = top.a * (1 / 255.0f);
            if (channels == 4) {
                under.a += (255 - under.a) * share;
                share = top.a / f32x8_max(under.a, f32x8_all(1));
            }
            under.r += (top.r - under.r) * share;
            under.g += (top.g - under.g) * share;
            under.b += (top.b - under.b) * share;
            packed = pixels_pack(under);
        }
        pixels_store(row, channels, count, packed);
    }
}

void KERNEL(draw_row_over)(uint8_t *row, int channels, const uint8_t *rgba, int count) {
    if (channels == 4)
        lay_over(row, 4, rgba, count);
    else
        lay_over(row, 3, rgba, count);
}
