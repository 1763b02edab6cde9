// Viola and Jones's detector: stages of small tests on a square window, any of which can turn it down.
#pragma once
#include "base/cpu.h"

#include <stdint.h>

enum { CASCADE_RECTS = 3 };

typedef struct {
    int8_t x, y, width, height, weight; // a weight of 0 marks one that is unused
} CascadeRect;

typedef struct {
    float threshold, below, above;
    CascadeRect rects[CASCADE_RECTS];
} CascadeTest;

typedef struct {
    int test_count;
    float threshold;
} CascadeStage;

typedef struct {
    const CascadeStage *stages; // ends with one that has no tests
    const CascadeTest *tests;
    int stage_count;
    int window; // its side in pixels
} Cascade;

// Sums of a grey picture's levels, and of their squares, above and left of each corner. They wrap round.
typedef struct {
    const uint32_t *sums, *squares;
    int stride;
} SummedAreas;

// Tries the windows whose top is row y and whose left is 0 to count - 1. `depths` gets how many stages each has
// passed, and has room for whole vectors. If `wanted` is not NULL, those where it is 0 may be left out.
KERNEL_DECLARE(void, cascade_scan_row,
               (const Cascade *cascade, SummedAreas areas, int y, int count, const uint8_t *wanted, uint8_t *depths));
