// A soft dark halo, so that what is drawn on a clear ground can be read over any picture.
#pragma once
#include "image/frame.h"

// For a writable frame with alpha. `sigma` is in pixels, and `darkness` is the halo's most alpha, 0..1.
bool shadow_add(Frame *frame, double sigma, float darkness, Error *error);
