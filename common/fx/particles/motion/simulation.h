// The fixed step that every scene shares: move, meet edges and obstacles, take the scene's forces, the wells' and
// gravity, and lose speed to damping.
#pragma once
#include "fx/particles/motion/world.h"

// Set scene, settings, pictures, size, has_music and seed first. Call particles_close whatever the result.
bool particles_open(World *world, Error *error);
void particles_close(World *world);

// A step is particles_begin_step and then particles_step_chunk for each chunk, in any order or at once.
void particles_begin_step(World *world);
void particles_step_chunk(World *world, int chunk);
