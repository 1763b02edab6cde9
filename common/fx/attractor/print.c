#include "fx/attractor/print.h"

bool print_shape(Print print, Size size, Color ground, Error *error) {
    if (!frame_shape(print.frame, size.width, size.height, ground.a == 255 ? 3 : 4, error))
        return false;
    if (!print.deep)
        return true;
    size_t bytes = frame_bytes(print.frame) * sizeof(uint16_t);
    if (!buffer_reserve(print.deep, bytes, error))
        return false;
    print.deep->size = bytes;
    return true;
}

static Pigment pigment_at(Print print, size_t pixel) {
    size_t channels = (size_t)print.frame->channels, at = pixel * channels;
    Pigment straight = {1, 1, 1, 1};
    for (size_t c = 0; c < channels; c++)
        straight[c] = print.deep ? (float)((const uint16_t *)print.deep->data)[at + c] / UINT16_MAX
                                 : (float)print.frame->pixels[at + c] / UINT8_MAX;
    return straight * (Pigment){straight[3], straight[3], straight[3], 1};
}

void print_dissolve(Print print, Print other, float share) {
    size_t pixels = (size_t)print.frame->width * (size_t)print.frame->height;
    for (size_t pixel = 0; pixel < pixels; pixel++)
        print_set(print, pixel, pigment_mix(pigment_at(print, pixel), pigment_at(other, pixel), share));
}
