// The density histogram. Each thread counts in bytes of its own, which stay in the cache, and carries each 256 into a
// shared plane. Sums of whole numbers do not depend on which thread drew what.
#pragma once
#include "base/pool.h"
#include "fx/attractor/draw/trace.h"

#define HISTOGRAM_MAX_POINTS 6e10 // so that no cell can overflow
enum { HISTOGRAM_MAX_CELLS = 1000000000 };

typedef struct {
    Size size;
    int channels; // a cell's count and, unless the colour is by density, the sum of its tints
    int workers;
    uint8_t *lows[POOL_MAX_THREADS];
    uint32_t *highs;
} Histogram;

// Call histogram_free whatever the result.
bool histogram_draw(Histogram *histogram, Trace *trace, Error *error);
void histogram_free(Histogram *histogram);

// The totals of one row of cells, with their channels side by side.
void histogram_row(const Histogram *histogram, int y, float *totals);
