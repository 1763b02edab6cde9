// New patches from old ones. Each function changes the first patch in place.
#pragma once
#include "fx/aquasound/patch/patch.h"

typedef enum { COMBINE_SPLICE, COMBINE_MORPH } CombineMode;

// `mix` is the mate's share: 0 keeps the patch, and 1 gives the mate.
bool patch_combine(Patch *patch, const Patch *mate, CombineMode mode, double mix, uint64_t seed, Error *error);

// `amount` is from 0, no change, to 1, a distant relative.
void patch_mutate(Patch *patch, double amount, uint64_t seed);
