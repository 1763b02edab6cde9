// Slow random motion, for whatever drifts.
#pragma once
#include "base/random.h"

// A smooth random curve in -1..1, with a new value at each whole number.
static inline double wander(uint64_t seed, double at) {
    uint64_t step = (uint64_t)(int64_t)floor(at);
    Random here = random_stream(seed, step);
    Random next = random_stream(seed, step + 1);
    return 2 * lerp(random_unit(&here), random_unit(&next), smoothstep(at - floor(at))) - 1;
}
