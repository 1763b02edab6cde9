// Sites sorted into rows of bins, so that those near a place are a few runs of one array.
#pragma once
#include "base/error.h"
#include "base/geometry.h"
#include "base/maths.h"

// In pixels; the middle of the top left pixel is 0.5, 0.5.
typedef struct {
    float x, y;
    int32_t index;
} Site;

enum { SITES_SLACK = 8 };

// A site outside the picture is in the nearest bin.
typedef struct {
    Size size; // of the picture
    int count;
    int columns, rows;
    float columns_a_pixel, rows_a_pixel;
    int *starts; // where each bin's sites begin, and then `count`
    Site *sites; // followed by SITES_SLACK more that can be read
} SiteGrid;

// Bins from left to right and from top to bottom, ends included.
typedef struct {
    int left, top, right, bottom;
} BinSpan;

// Call site_grid_close whatever the result.
bool site_grid_open(SiteGrid *grid, Size size, const Site *sites, int count, Error *error);
void site_grid_close(SiteGrid *grid);

// The side of a square with a cell's mean area.
static inline double site_spacing(Size size, int count) {
    return sqrt(size_area(size) / count);
}

static inline int site_grid_column(const SiteGrid *grid, float x) {
    return (int)clampf(x * grid->columns_a_pixel, 0, (float)(grid->columns - 1));
}

static inline int site_grid_row(const SiteGrid *grid, float y) {
    return (int)clampf(y * grid->rows_a_pixel, 0, (float)(grid->rows - 1));
}

// The bins that hold every site within `range` of a point along both axes.
static inline BinSpan site_grid_span(const SiteGrid *grid, float x, float y, float range) {
    return (BinSpan){site_grid_column(grid, x - range), site_grid_row(grid, y - range),
                     site_grid_column(grid, x + range), site_grid_row(grid, y + range)};
}

// A bin's first site, which also ends the run of the bins before it.
static inline const Site *site_grid_at(const SiteGrid *grid, int column, int row) {
    return grid->sites + grid->starts[row * grid->columns + column];
}
