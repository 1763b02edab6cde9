// A Voronoi cell as a polygon, cut off at the picture's sides.
#pragma once
#include "fx/voronoize/grid.h"

enum { OUTLINE_NO_NEIGHBOUR = -1 };

typedef struct {
    double x, y;
    int32_t neighbour; // the index of the site beyond the edge from here to the next corner
} OutlineCorner;

// Zeroed at first, and good for one cell after another.
typedef struct {
    OutlineCorner *corners, *spare;
    int count; // 0 for a cell that lies outside the picture
    int capacity;
} CellOutline;

bool outline_trace(CellOutline *outline, const SiteGrid *grid, Site site, Error *error);
void outline_free(CellOutline *outline);
