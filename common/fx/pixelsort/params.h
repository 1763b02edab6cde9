// What pixelsort's options set.
#pragma once
#include <stdbool.h>

typedef enum { BY_LIGHTNESS, BY_HUE, BY_SATURATION } SortKey;
typedef enum { RUNS_THRESHOLD, RUNS_EDGES, RUNS_RANDOM, RUNS_ALL } RunKind;

typedef struct {
    SortKey by;
    RunKind runs;
    double threshold[2]; // NAN if they are to be found
    double angle, length, amount;
    bool reverse;
} SortParams;
