// A set of orbits that runs on an attractor, each from its own start. Those that escape start again.
#pragma once
#include "base/random.h"
#include "fx/attractor/orbit/analysis.h"
#include "fx/attractor/orbit/orbit_kernel.h"

typedef struct {
    Orbits turns[2];
    Orbits lone; // for a map that preserves area: its one orbit, whose successive points then stand in for the set
    const System *system;
    const OrbitAnalysis *analysis;
    Random random;
    int64_t steps;
} OrbitSet;

// Swarms with different keys draw different points. `system` and `survey` must outlive it.
void orbit_set_start(OrbitSet *orbit_set, const System *system, const OrbitAnalysis *analysis, uint64_t key);

// Starts instead exactly on ORBITS successive samples, so that the orbits can draw the stretches between them.
void orbit_set_start_on_samples(OrbitSet *orbit_set, const System *system, const OrbitAnalysis *analysis, int first);

void orbit_set_step(OrbitSet *orbit_set);

static inline const Orbits *orbit_set_now(const OrbitSet *orbit_set) {
    return &orbit_set->turns[orbit_set->steps & 1];
}
static inline const Orbits *orbit_set_before(const OrbitSet *orbit_set) {
    return &orbit_set->turns[~orbit_set->steps & 1];
}
