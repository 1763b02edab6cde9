// Folds a picture through a Julia set.
#pragma once
#include "effect/effect.h"

extern const Effect juliatile_effect;
