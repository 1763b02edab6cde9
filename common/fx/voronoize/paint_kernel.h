// The TileVisitors that paint a mosaic.
#pragma once
#include "base/cpu.h"
#include "fx/voronoize/mosaic.h"

// How far a stipple's dot may reach into the next cell, as a share of the cells' spacing.
#define DOT_OVERHANG 0.3f

// Lengths are in pixels.
typedef struct {
    Mosaic mosaic;
    Frame out;
    float half_border, spacing;
    float rim; // of a glass pane, which is shaded
} Painting;

// Takes pairs, and the others candidates.
KERNEL_DECLARE_AVX512(void, paint_hairline_tile, (const void *painting, const DiagramTile *tile));

KERNEL_DECLARE_AVX512(void, paint_cells_tile, (const void *painting, const DiagramTile *tile));
KERNEL_DECLARE_AVX512(void, paint_dots_tile, (const void *painting, const DiagramTile *tile));
KERNEL_DECLARE(void, paint_glass_tile, (const void *painting, const DiagramTile *tile));
