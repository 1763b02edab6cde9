// Finds a closed way through a world's cells: one of about a given length that seldom retraces itself.
#pragma once
#include "fx/tilemap/world.h"

// Each cell is a neighbour of the one before, and the first of the last. Cells count row by row.
typedef struct {
    int *cells;
    int count; // 1 where there is no room to walk
} Circuit;

// Fills a zeroed circuit; free its cells whatever the result. Fails if every cell is a block.
bool circuit_find(Circuit *circuit, const BlockWorld *world, double length, uint64_t seed, Error *error);
