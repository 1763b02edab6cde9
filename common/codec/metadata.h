// What a file's EXIF block and ICC profile ask of its pixels. Metadata that is absent (size 0) or broken asks nothing.
#pragma once
#include "image/frame.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

// 1 to 8. The block may begin with JPEG's "Exif" mark or with the TIFF header.
int metadata_orientation(Bytes exif);

// Whether pixels under this profile differ from sRGB.
bool metadata_needs_conversion(Bytes profile);

// Converts RGB, RGBA, or grey stored as either, to sRGB in place.
void metadata_to_srgb(Frame *frame, Bytes profile);

// Converts four channels of ink to RGB in place. `inverted` means that 255 is no ink, as Adobe stores it.
void metadata_cmyk_to_srgb(Frame *frame, Bytes profile, bool inverted);
