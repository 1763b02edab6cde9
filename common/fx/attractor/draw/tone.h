// The curve from density to a level between 0 and 1, fitted to the picture's own densities.
#pragma once
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum { TONE_LOG, TONE_EQUALIZE } ToneKind;

// Densities are points in a pixel. They are binned by their floats' leading bits, from 2^-8 to 2^40.
enum { TONE_BIN_BITS = 6, TONE_LEAST_EXPONENT = -8, TONE_BINS = 48 << TONE_BIN_BITS };

typedef struct {
    float levels[TONE_BINS];
    float typical; // the density of the middle lit pixel
} Tone;

static inline int tone_bin(float density) {
    int32_t bits;
    memcpy(&bits, &density, sizeof bits);
    int bin = (bits >> (23 - TONE_BIN_BITS)) - ((127 + TONE_LEAST_EXPONENT) << TONE_BIN_BITS);
    return bin < 0 ? 0 : bin < TONE_BINS ? bin : TONE_BINS - 1;
}

// Between bins the curve is a straight line, so that 16 bits show no steps.
static inline float tone_level(const Tone *tone, float density) {
    enum { REST_BITS = 23 - TONE_BIN_BITS };
    int32_t bits;
    memcpy(&bits, &density, sizeof bits);
    int bin = tone_bin(density);
    if (bin == 0 || bin == TONE_BINS - 1)
        return tone->levels[bin];
    float rest = (float)(bits & ((1 << REST_BITS) - 1)) * (1.0f / (1 << REST_BITS));
    return tone->levels[bin] + (tone->levels[bin + 1] - tone->levels[bin]) * rest;
}

// A gamma above 1 lifts the faint parts.
void tone_fit(Tone *tone, const float *densities, size_t count, ToneKind kind, double gamma);
