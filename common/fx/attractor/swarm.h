// A set of orbits that runs on an attractor, each from its own start. Those that escape start again.
#pragma once
#include "base/random.h"
#include "fx/attractor/orbit_kernel.h"
#include "fx/attractor/survey.h"

typedef struct {
    Orbits turns[2];
    Orbits lone; // for a map that preserves area: its one orbit, whose successive points then stand in for the set
    const System *system;
    const Survey *survey;
    Random random;
    int64_t steps;
} Swarm;

// Swarms with different keys draw different points. `system` and `survey` must outlive it.
void swarm_start(Swarm *swarm, const System *system, const Survey *survey, uint64_t key);

// Starts instead exactly on ORBITS successive samples, so that the orbits can draw the stretches between them.
void swarm_start_on_samples(Swarm *swarm, const System *system, const Survey *survey, int first);

void swarm_step(Swarm *swarm);

static inline const Orbits *swarm_now(const Swarm *swarm) {
    return &swarm->turns[swarm->steps & 1];
}
static inline const Orbits *swarm_before(const Swarm *swarm) {
    return &swarm->turns[~swarm->steps & 1];
}
