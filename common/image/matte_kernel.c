#include "image/matte_kernel.h"

#include "image/pixels.h"

void KERNEL(matte_mix_rows)(void *context, int top, int bottom) {
    const MatteMix *mix = context;
    int width = mix->input->width, channels = mix->effect->channels;
    for (int y = top; y < bottom; y++) {
        for (int x = 0; x < width; x += LANES) {
            f32x8 share = f32x8_all(mix->amount);
            if (mix->matte)
                share *= f32x8_from(i32x8_load_bytes(mix->matte + (size_t)y * (size_t)width + x)) / 255;
            i32x8 input = pixels_load(frame_pixel(mix->input, x, y), mix->input->channels);
            Pixels from = pixels_unpack(input);
            Pixels to = pixels_unpack(pixels_load_exactly(frame_pixel(mix->effect, x, y), channels, width - x));
            Pixels mixed =
                channels == 4
                    ? pixels_unpremultiply(pixels_mix(pixels_premultiply(from), pixels_premultiply(to), share))
                    : pixels_mix(from, to, share);
            pixels_store(frame_pixel(mix->effect, x, y), channels, width - x,
                         i32x8_select(share == 0, input, pixels_pack(mixed)));
        }
    }
}
