// Voronoi cells in the mean colours of the picture under them, ready to paint or to draw.
#pragma once
#include "fx/voronoize/diagram.h"

typedef enum { MOSAIC_FLAT, MOSAIC_GLASS, MOSAIC_STIPPLE, MOSAIC_DISTANCE } MosaicStyle;

#define STIPPLE_PAPER 0xfaf7f0
// The distance style's gain at a site, and what it loses over the cell's radius.
#define DISTANCE_PEAK 1.45f
#define DISTANCE_FALL 0.85f

typedef struct {
    MosaicStyle style;
    double border;      // pixels; NAN for the style's own share of the cells' size
    Color border_color; // also of a stipple's dots
} MosaicLook;

typedef struct {
    MosaicLook look; // with the border decided
    uint64_t seed;
    const Site *sites; // the caller's, by index
    SiteGrid grid;
    Color *colors; // of each cell
    float *radii;  // of its dot in a stipple; otherwise of a disc with its area
} Mosaic;

// Call mosaic_close whatever the result.
bool mosaic_open(Mosaic *mosaic, const Frame *picture, const Site *sites, int count, MosaicLook look, uint64_t seed,
                 Error *error);
void mosaic_close(Mosaic *mosaic);

// Paints over a frame of the picture's shape.
bool mosaic_paint(const Mosaic *mosaic, const Frame *frame, Error *error);
