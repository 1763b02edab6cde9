// The treble's glints: small stars on particles that are picked afresh in each frame.
#pragma once
#include "fx/particles/motion/world.h"

// `amount` runs 0..1. `white` is the value in `light` that develops to about white.
void particles_sparkle(const World *world, const Camera *camera, float amount, float white, const Light *light);
