#include "fx/voronoize/diagram.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/voronoize/diagram_kernel.h"

#include <pthread.h>
#include <string.h>

typedef struct {
    Summand summand;
    CellSum *sums;
    pthread_mutex_t lock; // of the sums. They are whole numbers, so the order of adding does not show.
} Summing;

static Site *candidate_scratch(const SiteGrid *grid, Error *error) {
    return memory_array((size_t)grid->count + SITES_SLACK, sizeof(Site), error);
}

static bool run_tile_rows(const SiteGrid *grid, bool (*band)(void *, int, int, Error *), void *context, Error *error) {
    return pool_try_rows(divide_up(grid->size.height, TILE_SIDE), grid->size.width * TILE_SIDE, band, context, error);
}

static bool visit_rows(void *context, int top, int bottom, Error *error) {
    const TileWalk *walk = context;
    Site *candidates = candidate_scratch(walk->grid, error);
    if (!candidates)
        return false;
    for (int row = top; row < bottom; row++)
        DISPATCH(diagram_visit_row)(walk, row * TILE_SIDE, candidates);
    free(candidates);
    return true;
}

bool diagram_visit(const SiteGrid *grid, TileSearch search, float reach, TileVisitor *visit, const void *context,
                   Error *error) {
    return run_tile_rows(grid, visit_rows, &(TileWalk){grid, search, reach, visit, context}, error);
}

static void add_shares(Summing *summing, const CellShare *shares, int count) {
    CellSum *sums = summing->sums;
    pthread_mutex_lock(&summing->lock);
    for (const CellShare *share = shares; share < shares + count; share++)
#pragma GCC unroll 5
        for (int part = 0; part < CELL_SUM_PARTS; part++)
            sums[share->index].parts[part] += share->parts[part];
    pthread_mutex_unlock(&summing->lock);
}

static bool sum_rows(void *context, int top, int bottom, Error *error) {
    Summing *summing = context;
    const Summand *summand = &summing->summand;
    Site *candidates = candidate_scratch(summand->grid, error);
    if (!candidates)
        return false;
    CellShare shares[STRIP_WIDTH * TILE_SIDE];
    for (int row = top; row < bottom; row++)
        for (int x = 0; x < summand->grid->size.width; x += STRIP_WIDTH)
            add_shares(summing, shares, DISPATCH(diagram_sum_strip)(summand, x, row * TILE_SIDE, candidates, shares));
    free(candidates);
    return true;
}

static bool sum_cells(Summand summand, CellSum *sums, Error *error) {
    memset(sums, 0, (size_t)summand.grid->count * sizeof *sums);
    Summing summing = {summand, sums, PTHREAD_MUTEX_INITIALIZER};
    bool ok = run_tile_rows(summand.grid, sum_rows, &summing, error);
    pthread_mutex_destroy(&summing.lock);
    return ok;
}

bool diagram_sum_colors(const SiteGrid *grid, const Frame *frame, CellSum *sums, Error *error) {
    return sum_cells((Summand){grid, .frame = frame}, sums, error);
}

bool diagram_sum_weights(const SiteGrid *grid, const WeightMap *map, CellSum *sums, Error *error) {
    return sum_cells((Summand){grid, .map = map}, sums, error);
}
