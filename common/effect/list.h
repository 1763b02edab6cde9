// The effects that can be stages. Those with heavy libraries are modules, which are loaded when they are named.
#pragma once
#include "effect/effect.h"

// Of those that were built, NULL-terminated.
const char *const *effect_names(void);

// In any letter case. NULL, with an error of usage, if there is no such effect.
const Effect *effect_find(const char *name, Error *error);
