// The glow round what is bright, made small so that its width costs nothing.
#pragma once
#include "image/frame.h"

// Deviations, as shares of the picture's shorter side.
#define GLOW_HALO 0.008
#define GLOW_HAZE 0.05

// Of light: replaces a plane of cells by a tight halo and a wide haze of it, times `gain`, up to `limit`. `side` is the
// picture's shorter side in cells.
bool glow_spread_plane(float *plane, Size cells, double side, float gain, float limit, Error *error);

// Of a finished frame: a small, smooth RGB picture to stretch over it.
bool glow_of_frame(Frame *glow, const Frame *frame, Error *error);
