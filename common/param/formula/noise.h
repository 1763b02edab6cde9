// The hash behind noise() and random(), for single numbers and for vectors alike.
//
// Noise is Perlin's gradient noise with a random height at each lattice point too, so that it is not 0.5 at every
// whole number. A point's hash gives one signed byte for each axis's slope, and its top byte for the height.
#pragma once
#include "base/random.h"

#define NOISE_AXIS_KEYS ((const uint32_t[]){0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du})
#define NOISE_HEIGHT (0.3 / 128)
#define NOISE_SLOPE (0.6 / 128)
#define NOISE_REACH 1e9 // coordinates are held within this

// Scrambles a uint32_t, or a vector of them, in place.
#define NOISE_SCRAMBLE(bits)                                                                                           \
    ((bits) ^= (bits) >> 16, (bits) *= 0x7feb352du, (bits) ^= (bits) >> 15, (bits) *= 0x846ca68bu,                     \
     (bits) ^= (bits) >> 16)

// Perlin's quintic, whose first two derivatives are 0 at both ends.
#define NOISE_FADE(t) ((t) * (t) * (t) * ((t) * ((t)*6 - 15) + 10))

static inline uint32_t noise_key(uint64_t seed) {
    return (uint32_t)random_key(seed, 0);
}
