// What the particles are drawn on: a gradient from top to bottom, or a picture.
#pragma once
#include "image/frame.h"

typedef struct {
    Frame frame;
    Color top, bottom;  // of the gradient that it holds
    bool holds_picture; // clear it when the picture changes
} Backdrop;

// Each returns the backdrop at `size`, or NULL. A gradient is painted only when its colours change.
const Frame *particles_backdrop_gradient(Backdrop *backdrop, Size size, Color top, Color bottom, Error *error);

// The picture itself if it has that size; else it is cropped to the shape and scaled.
const Frame *particles_backdrop_picture(Backdrop *backdrop, Size size, const Frame *picture, Error *error);
