// Perlin's gradient noise.
#pragma once
#include <stdint.h>

// Smooth, zero at whole coordinates, and within -1..1; most values are within half of that.
float particles_noise(uint64_t seed, double x, double y, double z);
