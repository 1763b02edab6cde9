// The loops over whole pictures that come before sorting.
#pragma once
#include "base/cpu.h"
#include "fx/pixelsort/params.h"
#include "image/frame.h"

enum { STEADY_TILE = 8 };

typedef struct {
    Frame *steady;
    const Frame *frame;
} SteadyJob;

// Copies the tiles that differ by more than noise. The rows are rows of tiles.
KERNEL_DECLARE(void, sort_steady_rows, (void *job, int first_row, int end_row));

// A pixel's tag has its place in the order in the low byte, and this bit if it belongs to a run.
enum { TAG_IN_RUN = 256 };

typedef struct {
    const Frame *frame;
    const SortParams *params;
    float low, high; // levels of lightness for RUNS_THRESHOLD, and of contrast for RUNS_EDGES
    int reach;       // pixels over which contrast is measured
    uint16_t *tags;  // one for each pixel
} TagJob;

KERNEL_DECLARE(void, sort_tag_rows, (void *job, int first_row, int end_row));
