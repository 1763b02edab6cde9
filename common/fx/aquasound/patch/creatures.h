// The built-in creatures, and invented ones.
#pragma once
#include "fx/aquasound/patch/patch.h"

#define CREATURE_NAMES                                                                                                 \
    "whale", "dolphin", "orca", "beluga", "seal", "blue-whale", "sperm-whale", "walrus", "croaker", "toadfish",        \
        "shrimp", "bubbles", "bloop"

// NULL-terminated.
extern const char *const creature_names[];

const char *creature_summary(int index);
bool creature_load(int index, Patch *patch, Error *error);

// Draws a way of making sound, a size of body, and a call that suits both.
bool creature_invent(uint64_t seed, Patch *patch, Error *error);
