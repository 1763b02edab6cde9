// Turns a histogram into a picture: smoothing where points are few, tone, anti-aliasing and colour.
#pragma once
#include "fx/attractor/print.h"
#include "fx/attractor/tally.h"
#include "fx/attractor/tone.h"

typedef struct {
    ToneKind tone;
    double gamma, smooth;
    Color background;
    int supersample; // the histogram has this many cells along each side of a pixel
} Finish;

static inline bool develop_is_light(Color ground) {
    return ground.a > 127 && color_luma(ground) > 127;
}

bool develop_tally(const Tally *tally, const Finish *finish, const Ramp *ramp, Print print, Error *error);
