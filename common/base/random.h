// Seeded random numbers (SplitMix64). Work that runs in parallel takes a stream for each piece, keyed by the piece's
// index, so that results never depend on the order of execution.
#pragma once
#include "base/maths.h"

typedef struct {
    uint64_t state;
} Random;

#define RANDOM_GOLDEN 0x9e3779b97f4a7c15u

static inline uint64_t random_scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

// A new seed for the part of the work called `key`.
static inline uint64_t random_key(uint64_t seed, uint64_t key) {
    return random_scramble(random_scramble(seed + RANDOM_GOLDEN) + key * RANDOM_GOLDEN);
}

static inline uint64_t random_key_of_text(uint64_t seed, const char *text) {
    for (; *text; text++)
        seed = random_key(seed, (unsigned char)*text);
    return seed;
}

static inline Random random_stream(uint64_t seed, uint64_t key) {
    return (Random){random_key(seed, key)};
}

static inline uint64_t random_bits(Random *random) {
    return random_scramble(random->state += RANDOM_GOLDEN);
}

// Uniform in [0, 1).
static inline double random_unit(Random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline double random_range(Random *random, double low, double high) {
    return lerp(low, high, random_unit(random));
}

// Uniform in 0 .. count - 1.
static inline int random_below(Random *random, int count) {
    return (int)((random_bits(random) >> 32) * (uint64_t)count >> 32);
}

// Mean 0, deviation 1 (Box and Muller).
static inline double random_normal(Random *random) {
    double radius = sqrt(-2 * log(1 - random_unit(random)));
    return radius * cos(TAU * random_unit(random));
}
