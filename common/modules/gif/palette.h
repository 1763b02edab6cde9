// Choosing a GIF frame's colours, and mapping its pixels to them.
#pragma once
#include "image/frame.h"

// The index after the last colour is kept for transparency.
enum { GIF_MAX_COLORS = 256, GIF_CELLS = 1 << 18 };

typedef struct {
    int most_colors; // set by the caller
    int count;
    uint8_t rgb[GIF_MAX_COLORS][3];
    int32_t planes[3][GIF_MAX_COLORS]; // the same by channel, for searching
    double first_error;                // mean squared error on the frame that it was made for; 0 if it was exact
    _Atomic uint32_t cells[GIF_CELLS]; // remembered searches, for 6 bits of each channel
} GifPalette;

// On entry indices[i] is nonzero for each pixel to draw. On return it is the pixel's colour, or palette->count for the
// others. Pixels of few enough colours keep them exactly. The last frame's palette is kept while it still serves, and
// the dither pattern is fixed to the picture, so what does not change does not shimmer.
bool gif_palette_map(GifPalette *palette, const Frame *frame, uint8_t *indices, Error *error);
