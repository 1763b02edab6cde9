// Ways to chaotic ground: from nothing, from a neighbour, and from parameters that escape or collapse.
// Effort is counted in steps, never in time, so a seed always gives the same result.
#pragma once
#include "fx/attractor/orbit/analysis.h"

// The most appealing of some dozens of random chaotic systems.
bool search_family(System *found, const Family *family, uint64_t seed, Error *error);

// Moves the parameters by about `amount` each, to a chaotic system that is pleasing.
bool search_neighbour(System *system, double amount, uint64_t seed, Error *error);

// Leaves a chaotic system as it is, and moves another to the nearest chaotic one that it can find, in letters if it
// was. `fate` is what became of it at first.
bool search_stabilize(System *system, uint64_t seed, Fate *fate, Error *error);

// How an attractor looks from afar.
typedef struct {
    double low[3], high[3];
    double spread; // as in Appeal
} Outline;

// The same in finer steps, for a frame of an animation. It also moves a system whose outline is far from `wanted`, if
// that is not NULL and it finds a closer one.
bool search_resemble(System *system, const Outline *wanted, Outline *found, uint64_t seed, Error *error);
