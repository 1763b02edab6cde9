// What a file's ICC profile asks of its pixels. A profile that is absent (size 0) or broken asks nothing.
#pragma once
#include "image/frame.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

// Whether pixels under this profile differ from sRGB.
bool metadata_needs_conversion(Bytes profile);

// Converts RGB, RGBA, or grey stored as either, to sRGB in place.
void metadata_to_srgb(Frame *frame, Bytes profile);

// The same for pixels with sRGB's curve and white, and other primaries: x and y of red, green and blue.
void metadata_primaries_to_srgb(Frame *frame, const double primaries[3][2]);

extern const double primaries_p3[3][2], primaries_bt2020[3][2];

// Converts four channels of ink to RGB in place. `inverted` means that 255 is no ink, as Adobe stores it.
void metadata_cmyk_to_srgb(Frame *frame, Bytes profile, bool inverted);
