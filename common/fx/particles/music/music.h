// What music does to the particles. Low notes strike on the left of the stage and high ones on the right.
#pragma once
#include "fx/particles/motion/world.h"

// Lets the last frame's flashes fade, then kicks, spins and colours the particles round each strike, unless the scene
// has an answer of its own.
void particles_play(World *world, const Chord *chord);
