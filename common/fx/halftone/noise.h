// Noise that tiles: the grain of a stochastic screen, and the unevenness of ink on paper.
#pragma once
#include "base/error.h"

#include <stdint.h>

// Each row goes on for NOISE_SPARE samples with its own beginning, and the first row comes again after the last.
enum { NOISE_SIDE = 512, NOISE_SPARE = 8, NOISE_STRIDE = NOISE_SIDE + NOISE_SPARE };

// One layer of smooth noise, whose features are about `size` samples apart.
typedef struct {
    double size, weight;
} NoiseOctave;

// Gives a tile with mean 0 and deviation 1, which the caller frees.
float *noise_clouds(const NoiseOctave *octaves, int count, uint64_t seed, Error *error);

// Blobs about NOISE_GRAIN_SIZE samples apart, spread evenly, as heights from 0 to 255. Each of the NOISE_SIDE squared
// words holds, from its low byte, a sample and those to the right, below, and both. The caller frees them.
enum { NOISE_GRAIN_SIZE = 5 };
uint32_t *noise_grain(uint64_t seed, Error *error);
