// Turns a picture into Voronoi cells.
#pragma once
#include "effect/effect.h"

extern const Effect voronoize_effect;
