// Swept bounces off walls, a floor and obstacles: the time of each impact is solved for, so no speed passes through.
// In a 3D scene the walls are a box STAGE_SIDE deep, and an obstacle is a ball centred on z = 0.
#pragma once
#include "fx/particles/motion/world.h"

// Moves a particle for `time` steps. One that is inside an obstacle ends on its surface.
void particles_travel(const World *world, Particle *particle, double time);

bool particles_in_obstacle(const World *world, Vector3 place);
