// Turns a histogram into a picture: smoothing where points are few, tone, anti-aliasing and colour.
#pragma once
#include "fx/attractor/draw/histogram.h"
#include "fx/attractor/draw/pixels.h"
#include "fx/attractor/draw/tone.h"

typedef struct {
    ToneKind tone;
    double gamma, smooth;
    Color background;
    int supersample; // the histogram has this many cells along each side of a pixel
} ToneOptions;

static inline bool density_image_has_light_ground(Color ground) {
    return ground.a > 127 && color_luma(ground) > 127;
}

bool density_image_draw(const Histogram *histogram, const ToneOptions *toning, const Ramp *ramp, OutputPixels pixels,
                        Error *error);
