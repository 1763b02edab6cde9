// What the particles are drawn on: a gradient from top to bottom.
#pragma once
#include "image/frame.h"

typedef struct {
    Frame frame;
    Color top, bottom; // of the gradient that it holds
} Backdrop;

// Returns the backdrop at `size`, or NULL. It is painted only when its colours change.
const Frame *particles_backdrop_gradient(Backdrop *backdrop, Size size, Color top, Color bottom, Error *error);
