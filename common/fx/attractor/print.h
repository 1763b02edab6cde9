// A finished picture at 8 bits and, where it is wanted, at 16; and the colours, in floats, that go into it.
#pragma once
#include "base/buffer.h"
#include "image/frame.h"
#include "image/ramp.h"

// Red, green, blue and alpha from 0 to 1, premultiplied.
typedef float Pigment __attribute__((vector_size(16)));

typedef struct {
    Frame *frame;
    Buffer *deep; // the same as uint16_t samples; NULL if they are not wanted
} Print;

static inline Pigment pigment_of(Color color) {
    return (Pigment){color.r, color.g, color.b, 255} * ((float)color.a / (255 * 255));
}

static inline Pigment pigment_mix(Pigment from, Pigment to, float share) {
    return from + (to - from) * share;
}

static inline Pigment pigment_over(Pigment top, Pigment ground) {
    return top + ground * (1 - top[3]);
}

// Between the ramp's steps too.
static inline Pigment pigment_on_ramp(const Ramp *ramp, float position) {
    float place = clampf(position, 0, 1) * (RAMP_STEPS - 1);
    int step = min_int((int)place, RAMP_STEPS - 2);
    return pigment_mix(pigment_of(ramp->colors[step]), pigment_of(ramp->colors[step + 1]), place - (float)step);
}

// It has alpha if the ground has.
bool print_shape(Print print, Size size, Color ground, Error *error);

static inline void print_set(Print print, size_t pixel, Pigment pigment) {
    size_t channels = (size_t)print.frame->channels, at = pixel * channels;
    if (channels == 4 && pigment[3] > 0)
        pigment /= (Pigment){pigment[3], pigment[3], pigment[3], 1};
    for (size_t c = 0; c < channels; c++) {
        float level = clampf(pigment[c], 0, 1);
        print.frame->pixels[at + c] = (uint8_t)(level * UINT8_MAX + 0.5f);
        if (print.deep)
            ((uint16_t *)print.deep->data)[at + c] = (uint16_t)(level * UINT16_MAX + 0.5f);
    }
}

// Takes a print `share` of the way to another of the same shape and depth.
void print_dissolve(Print print, Print other, float share);
