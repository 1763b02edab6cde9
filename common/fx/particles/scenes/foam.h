// Foam: air that a blob takes in where it is thrown about at the surface, carries along, and slowly gives up.
#pragma once
#include "fx/particles/motion/world.h"

// A blob's foam, 0..1, one step on. `jolt` is its change of velocity other than by gravity; both are in units a step.
float particles_foam_step(float foam, float speed, float jolt, bool is_in_air);

// Draws small bubbles round the blobs that have foam. `spacing` is the distance between blobs.
void particles_draw_bubbles(const World *world, float spacing, Frame *out);
