// A game's effects, invented as ordinary patches.
#pragma once
#include "fx/aquasound/patch/patch.h"

// NULL-terminated.
extern const char *const game_kind_names[];

bool game_invent(int kind, uint64_t seed, Patch *patch, Error *error);
