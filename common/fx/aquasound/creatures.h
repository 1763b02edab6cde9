// The presets, and invented creatures.
#pragma once
#include "fx/aquasound/patch.h"

// NULL-terminated; the first is the default.
extern const char *const creature_names[];

const char *creature_summary(int index);
bool creature_load(int index, Patch *patch, Error *error);

// Draws a way of making sound, a size of body, and a call that suits both.
bool creature_invent(uint64_t seed, Patch *patch, Error *error);
