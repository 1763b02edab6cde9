// Ways to chaotic ground: from nothing, from a neighbour, and from parameters that escape or collapse.
// Effort is counted in steps, never in time, so a seed always gives the same result.
#pragma once
#include "fx/attractor/survey.h"

// The most appealing of some dozens of random chaotic systems.
bool search_family(System *found, const Family *family, uint64_t seed, Error *error);

// Moves the parameters by about `amount` each, to a chaotic system that is pleasing.
bool search_neighbour(System *system, double amount, uint64_t seed, Error *error);

// Leaves a chaotic system as it is, and moves another to the nearest chaotic one that it can find. `fate` is what
// became of it at first. With `tidy`, the result is in letters if the start was, and else in short numbers.
bool search_stabilize(System *system, bool tidy, uint64_t seed, Fate *fate, Error *error);
