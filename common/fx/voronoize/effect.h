// Turns a picture into Voronoi cells.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect voronoize_effect;
