// The parts of a step that run on eight particles at a time. Each works on particles [from, to) of one chunk.
#pragma once
#include "base/cpu.h"
#include "fx/particles/motion/world.h"

// Ages them, and moves those whose way is clear. The others' ids go to `held`, and their number is returned.
KERNEL_DECLARE(int, particles_move, (const World *world, int from, int to, int *held));

// Adds --force times the field's slope to their velocities, or with --curl steers them along its contours.
KERNEL_DECLARE(void, particles_follow_field, (const World *world, int from, int to));

// Adds the pull of the wells.
KERNEL_DECLARE(void, particles_pull, (const World *world, int from, int to));

// Adds gravity, then damps.
KERNEL_DECLARE(void, particles_damp, (const World *world, int from, int to));
