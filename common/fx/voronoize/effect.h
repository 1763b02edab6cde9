// Turns a picture into Voronoi cells.
#pragma once
#include "image/image_effect.h"

extern const ImageEffect voronoize_effect;
