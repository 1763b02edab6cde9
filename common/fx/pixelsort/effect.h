// Sorts runs of pixels along lines.
#pragma once
#include "effect/effect.h"

extern const Effect pixelsort_effect;
