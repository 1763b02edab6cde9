// A finished picture at 8 bits and, where it is wanted, at 16; and the colours, in floats, that go into it.
#pragma once
#include "base/buffer.h"
#include "image/color/ramp.h"
#include "image/frame.h"

// Red, green, blue and alpha from 0 to 1, premultiplied.
typedef float FloatColor __attribute__((vector_size(16)));

typedef struct {
    Frame *frame;
    Buffer *deep; // the same as uint16_t samples; NULL if they are not wanted
} OutputPixels;

static inline FloatColor float_color_of(Color color) {
    return (FloatColor){color.r, color.g, color.b, 255} * ((float)color.a / (255 * 255));
}

static inline FloatColor float_color_mix(FloatColor from, FloatColor to, float share) {
    return from + (to - from) * share;
}

static inline FloatColor float_color_over(FloatColor top, FloatColor ground) {
    return top + ground * (1 - top[3]);
}

// Between the ramp's steps too.
static inline FloatColor float_color_on_ramp(const Ramp *ramp, float position) {
    float place = clampf(position, 0, 1) * (RAMP_STEPS - 1);
    int step = min_int((int)place, RAMP_STEPS - 2);
    return float_color_mix(float_color_of(ramp->colors[step]), float_color_of(ramp->colors[step + 1]),
                           place - (float)step);
}

// It has alpha if the ground has.
bool output_pixels_shape(OutputPixels pixels, Size size, Color ground, Error *error);

static inline void output_pixels_set(OutputPixels pixels, size_t pixel, FloatColor float_color) {
    size_t channels = (size_t)pixels.frame->channels, at = pixel * channels;
    if (channels == 4 && float_color[3] > 0)
        float_color /= (FloatColor){float_color[3], float_color[3], float_color[3], 1};
    for (size_t c = 0; c < channels; c++) {
        float level = clampf(float_color[c], 0, 1);
        pixels.frame->pixels[at + c] = (uint8_t)(level * UINT8_MAX + 0.5f);
        if (pixels.deep)
            ((uint16_t *)pixels.deep->data)[at + c] = (uint16_t)(level * UINT16_MAX + 0.5f);
    }
}

// Takes a print `share` of the way to another of the same shape and depth.
void output_pixels_dissolve(OutputPixels pixels, OutputPixels other, float share);
