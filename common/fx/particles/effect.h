// Draws particles in flow fields, pictures, fountains, orbits and fluid.
#pragma once
#include "effect/effect.h"

extern const Effect particles_effect;
