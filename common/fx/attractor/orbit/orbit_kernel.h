// Steps many orbits of one system side by side, in double precision.
#pragma once
#include "base/cpu.h"
#include "fx/attractor/orbit/system.h"

enum { ORBIT_GROUP = 8, ORBITS = 64 };

typedef struct {
    _Alignas(64) double at[3][ORBITS]; // x, y and z; z stays as it is in a 2D map
} Orbits;

// Moves the first `count` orbits one step on, and with them the rest of their ORBIT_GROUP or some of it.
// `to` may be `from`.
KERNEL_DECLARE_AVX512(void, orbit_step, (const System *system, const Orbits *from, Orbits *to, int count));
