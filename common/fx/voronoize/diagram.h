// The exact Voronoi diagram of sites on a pixel grid, a tile at a time. A tile's pixels are compared with the sites in
// the bins round it, which are a handful however many there are in all.
#pragma once
#include "fx/voronoize/grid.h"
#include "image/frame.h"

enum { TILE_SIDE = 8, CELL_SUM_PARTS = 5, HEAVIEST_WEIGHT = 255 };

typedef struct {
    Rect area; // at most TILE_SIDE by TILE_SIDE pixels
    const Site *candidates;
    int count;
    // For SEARCH_PAIRS: the places among the candidates of each pixel's nearest site, and of the next nearest.
    int32_t nearest[TILE_SIDE][TILE_SIDE], second[TILE_SIDE][TILE_SIDE];
} DiagramTile;

typedef enum {
    SEARCH_CANDIDATES, // as few as will do
    SEARCH_PAIRS,      // each pixel's two nearest sites, among more candidates
} TileSearch;

// Tiles run in parallel.
typedef void TileVisitor(const void *context, const DiagramTile *tile);

// The candidates include every site whose cell comes within `reach` pixels of one of the tile's.
bool diagram_visit(const SiteGrid *grid, TileSearch search, float reach, TileVisitor *visit, const void *context,
                   Error *error);

// Totals over a cell's pixels.
typedef union {
    struct {
        uint64_t pixels, r, g, b, a; // colours are weighted by alpha, which counts as 1 if the frame has none
    };
    struct {
        uint64_t weight, column, row; // the last two are weighted
    };
    uint64_t parts[CELL_SUM_PARTS];
} CellSum;

// Weights from 0 to HEAVIEST_WEIGHT, stretched over a grid's picture, which is no smaller.
typedef struct {
    Size size;
    int32_t *weights; // followed by MEMORY_SLACK readable bytes
} WeightMap;

// Both fill a sum for each site, by its index. The frame has the grid's size.
bool diagram_sum_colors(const SiteGrid *grid, const Frame *frame, CellSum *sums, Error *error);
bool diagram_sum_weights(const SiteGrid *grid, const WeightMap *map, CellSum *sums, Error *error);
