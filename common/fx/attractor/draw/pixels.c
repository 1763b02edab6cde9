#include "fx/attractor/draw/pixels.h"

bool output_pixels_shape(OutputPixels pixels, Size size, Color ground, Error *error) {
    if (!frame_shape(pixels.frame, size.width, size.height, ground.a == 255 ? 3 : 4, error))
        return false;
    if (!pixels.deep)
        return true;
    size_t bytes = frame_bytes(pixels.frame) * sizeof(uint16_t);
    if (!buffer_reserve(pixels.deep, bytes, error))
        return false;
    pixels.deep->size = bytes;
    return true;
}

static FloatColor float_color_at(OutputPixels pixels, size_t pixel) {
    size_t channels = (size_t)pixels.frame->channels, at = pixel * channels;
    FloatColor straight = {1, 1, 1, 1};
    for (size_t c = 0; c < channels; c++)
        straight[c] = pixels.deep ? (float)((const uint16_t *)pixels.deep->data)[at + c] / UINT16_MAX
                                  : (float)pixels.frame->pixels[at + c] / UINT8_MAX;
    return straight * (FloatColor){straight[3], straight[3], straight[3], 1};
}

void output_pixels_dissolve(OutputPixels pixels, OutputPixels other, float share) {
    size_t count = (size_t)pixels.frame->width * (size_t)pixels.frame->height;
    for (size_t pixel = 0; pixel < count; pixel++)
        output_pixels_set(pixels, pixel,
                          float_color_mix(float_color_at(pixels, pixel), float_color_at(other, pixel), share));
}
