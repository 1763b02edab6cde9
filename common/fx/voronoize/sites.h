// Choosing where the sites go.
#pragma once
#include "fx/voronoize/diagram.h"

typedef enum { PLACEMENT_EVEN, PLACEMENT_DETAIL, PLACEMENT_DARK } Placement;

typedef struct {
    int cells;
    int relax; // rounds of Lloyd's algorithm
    Placement placement;
} Scatter;

// Returns `scatter.cells` sites for the caller to free.
Site *sites_place(const Frame *picture, Scatter scatter, uint64_t seed, Error *error);

// Moves each site round a small loop of its own, `radius` pixels wide; `turns` is how far round.
void sites_drift(Site *moved, const Site *sites, int count, double radius, double turns, uint64_t seed);
