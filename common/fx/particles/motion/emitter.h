// Where particles start. A particle's starting point depends on the seed and its id alone, so nothing stores it;
// only the bright emitter also depends on the picture.
#pragma once
#include "fx/particles/motion/world.h"

Particle particles_emit(const World *world, int id);
