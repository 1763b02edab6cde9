// Finds strange attractors, and draws them.
#pragma once
#include "effect/effect.h"

extern const Effect attractor_effect;
