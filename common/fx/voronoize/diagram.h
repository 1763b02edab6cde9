// The exact Voronoi diagram of sites on a pixel grid. The picture is split again and again, each part keeping only the
// sites that can be nearest somewhere in it, so a pixel is compared with a handful of sites however many there are.
#pragma once
#include "image/frame.h"

enum { TILE_WIDTH = 16, TILE_HEIGHT = 16 };

// In pixels; the middle of the top left pixel is 0.5, 0.5.
typedef struct {
    float x, y;
    int32_t index;
} Site;

// Gets at most TILE_WIDTH by TILE_HEIGHT pixels, and their candidates in order of index. Tiles run in parallel.
typedef void TileVisitor(const void *context, Rect tile, const Site *candidates, int count);

// The candidates include every site whose cell comes within `reach` pixels of the tile.
bool diagram_visit(Size size, const Site *sites, int count, float reach, TileVisitor *visit, const void *context,
                   Error *error);

// The index of each pixel's nearest site, row by row. The caller frees it.
int32_t *diagram_label(Size size, const Site *sites, int count, Error *error);
