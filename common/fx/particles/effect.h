// Draws particles in flow fields, pictures, fountains, orbits and fluid.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect particles_effect;
