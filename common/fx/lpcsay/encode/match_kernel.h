// The encoder's hot loops.
#pragma once
#include "base/cpu.h"
#include "fx/lpcsay/encode/envelope.h"

enum { CANDIDATES = 8, MATCH_VALUES = 1 + ORDER }; // the values are the energy and K1..K10, as real numbers

// What the chip should give at one moment, at the harmonics of the pitch that it has then.
typedef struct {
    const Excitation *source;
    float loudness[MAX_HARMONICS + CANDIDATES]; // with room for a last vector
    float weight[MAX_HARMONICS];
} Target;

// Loudness is power raised to this, which is close to its logarithm.
#define LOUDNESS_EXPONENT 0.12f

// The 8-bit output's own noise, as power on the lattice's scale; detail beneath it is lost.
#define OUTPUT_NOISE 21.0f

// Turns a target's `loudness` from power into loudness.
KERNEL_DECLARE(void, match_compress, (Target * target));

// Adds each candidate's weighted squared error in loudness to `costs`. The chip is `share` of the way from `from` to
// `to`, and uses `order` coefficients. Too little DC is no error.
KERNEL_DECLARE(void, match_cost,
               (const Target *target, const float *from, const float *to, float share, int order, float *costs));

// products[lag] is the sum over i < length of samples[i - lag / 2] * samples[i - lag / 2 + lag]; `length` is a multiple
// of 16.
KERNEL_DECLARE(void, match_lags, (const float *samples, int length, int first_lag, int last_lag, float *products));
