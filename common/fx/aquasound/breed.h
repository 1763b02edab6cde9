// New patches from old ones. Each function changes the first patch in place.
#pragma once
#include "fx/aquasound/patch.h"

typedef enum { BREED_SPLICE, BREED_MORPH } BreedMode;

// `mix` is the mate's share: 0 keeps the patch, and 1 gives the mate.
bool breed_combine(Patch *patch, const Patch *mate, BreedMode mode, double mix, uint64_t seed, Error *error);

// `amount` is from 0, no change, to 1, a distant relative.
void breed_mutate(Patch *patch, double amount, uint64_t seed);
