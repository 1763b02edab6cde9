// Keeps coefficients within what every decoder reads alike.
#pragma once
#include "codec/jpeg/coefficients.h"

// Clips each block whose samples go so far out of range that decoders would disagree.
void overflow_clip(JpegCoefficients *image);
