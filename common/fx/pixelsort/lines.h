// Sorting along parallel lines at any angle. The lines are the rows or the columns, sheared, so each pixel lies on just
// one, and the result is a permutation.
#pragma once
#include "image/frame.h"

typedef struct {
    double angle;  // degrees clockwise from the rows
    double length; // of the longest run, as a share of the shorter side; 0 for no limit
    double amount; // about how much of each run is sorted, from its start
    uint64_t seed;
} LineSort;

// `out` has the shape of `in`. The tags are those of sort_kernel.h.
bool lines_sort(Frame *out, const Frame *in, const uint16_t *tags, LineSort sort, Error *error);
