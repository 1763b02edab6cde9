// Gaussian blur, at a cost that does not depend on its width.
#pragma once
#include "base/error.h"

// Blurs a plane of floats in place; `sigma` is in samples. What lies beyond the edges counts as zero.
bool blur_plane(float *plane, int width, int height, double sigma, Error *error);
