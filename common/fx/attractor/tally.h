// The density histogram. Each thread counts in bytes of its own, which stay in the cache, and carries each 256 into a
// shared plane. Sums of whole numbers do not depend on which thread drew what.
#pragma once
#include "base/pool.h"
#include "fx/attractor/trace.h"

#define TALLY_MAX_POINTS 6e10 // so that no cell can overflow
enum { TALLY_MAX_CELLS = 1000000000 };

typedef struct {
    Size size;
    int channels; // a cell's count and, unless the colour is by density, the sum of its tints
    int workers;
    uint8_t *lows[POOL_MAX_THREADS];
    uint32_t *highs;
} Tally;

// Call tally_free whatever the result.
bool tally_draw(Tally *tally, Trace *trace, Error *error);
void tally_free(Tally *tally);

// The totals of one row of cells, with their channels side by side.
void tally_row(const Tally *tally, int y, float *totals);
