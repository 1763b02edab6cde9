// Paints each Voronoi cell in the mean colour of the picture under it.
#pragma once
#include "fx/voronoize/diagram.h"

typedef enum { MOSAIC_FLAT, MOSAIC_GLASS, MOSAIC_STIPPLE, MOSAIC_DISTANCE } MosaicStyle;

typedef struct {
    MosaicStyle style;
    double border;      // pixels; NAN for the style's own share of the cells' size
    Color border_color; // also of a stipple's dots
} Mosaic;

// Works in place.
bool mosaic_paint(Frame *frame, const Site *sites, int count, const Mosaic *mosaic, Error *error);

// The side of a square with a cell's mean area.
double mosaic_spacing(const Frame *frame, int cells);
