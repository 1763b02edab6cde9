// Folds a picture through z -> z^power + c: each output pixel shows the source where its point lands.
#pragma once
#include "fx/juliatile/pyramid.h"

typedef enum { FILL_TRANSPARENT, FILL_EDGE, FILL_MIRROR, FILL_REPEAT } Fill;
typedef enum { FILTER_SMOOTH, FILTER_BILINEAR, FILTER_NEAREST } FoldFilter;

// On the plane, the shorter side of a picture spans -1..1 at zoom 1, and the imaginary axis points down.
typedef struct {
    double constant[2], bias[2], center[2];
    double iterations, zoom;
    double rotate;  // degrees clockwise
    double bailout; // a radius; 0 for none
    int power, supersample;
    Fill fill;
    FoldFilter filter;
    bool mandelbrot;
} Fold;

// Where each pixel of an output lands. Frames that differ only in their source's pixels can share it.
typedef struct Landings Landings;

// For a fold without supersampling. Release the result with free().
Landings *fold_map(Size size, Size source, const Fold *fold, Error *error);
double fold_map_bytes(Size size);

// `map` may be NULL.
bool fold_render(Frame *out, Size size, const Pyramid *source, const Fold *fold, const Landings *map, Error *error);
