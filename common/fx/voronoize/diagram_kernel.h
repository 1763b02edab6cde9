// The inner loops of diagram.h.
#pragma once
#include "base/cpu.h"
#include "fx/voronoize/diagram.h"

enum { STRIP_WIDTH = 32 * TILE_SIDE };

typedef struct {
    const SiteGrid *grid;
    TileSearch search;
    float reach;
    TileVisitor *visit;
    const void *context;
} TileWalk;

// What is summed: a frame or a map.
typedef struct {
    const SiteGrid *grid;
    const Frame *frame;
    const WeightMap *map;
} Summand;

// What one tile adds to a CellSum.
typedef struct {
    int32_t index;
    uint32_t parts[CELL_SUM_PARTS];
} CellShare;

// Visits the row of tiles whose top is `y`. `candidates` is scratch for all the sites and SITES_SLACK more.
KERNEL_DECLARE_AVX512(void, diagram_visit_row, (const TileWalk *walk, int y, Site *candidates));

// Sums the tiles up to STRIP_WIDTH right of a corner. Returns the number of shares, at most one for each pixel.
KERNEL_DECLARE_AVX512(int, diagram_sum_strip,
                      (const Summand *summand, int left, int y, Site *candidates, CellShare *shares));
