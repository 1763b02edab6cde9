// A feedback delay network: all-pass filters smear the input, and a Householder matrix mixes the damped paths.
#pragma once
#include "audio/delay.h"
#include "audio/filter.h"
#include "base/error.h"

enum { REVERB_PATHS = 6, REVERB_SMEARS = 4 };

// Added to the input, it keeps the delays out of the slow subnormal range.
#define REVERB_FLOOR 1e-18f
#define REVERB_SMEAR_GAIN 0.6f

typedef struct {
    DelayLine paths[REVERB_PATHS], smears[REVERB_SMEARS];
    float gains[REVERB_PATHS], damped[REVERB_PATHS];
    float damping;
    double size;
} Reverb;

// A `size` of 1 is open water, whose longest path takes a third of a second. reverb_close takes a zeroed one too.
bool reverb_open(Reverb *reverb, int rate, double size, Error *error);
void reverb_close(Reverb *reverb);

// The time to fall by 60 dB.
void reverb_set_decay(Reverb *reverb, double seconds);

static inline float reverb_smear(Reverb *reverb, float sample) {
#pragma GCC unroll 4
    for (int i = 0; i < REVERB_SMEARS; i++)
        sample = delay_all_pass(&reverb->smears[i], REVERB_SMEAR_GAIN, sample);
    return sample;
}

// Returns the echo alone.
static inline float reverb_step(Reverb *reverb, float sample) {
    sample = reverb_smear(reverb, sample);
    float sum = 0;
#pragma GCC unroll 6
    for (int i = 0; i < REVERB_PATHS; i++)
        sum += one_pole_step(&reverb->damped[i], reverb->damping, delay_oldest(&reverb->paths[i]) * reverb->gains[i]);
#pragma GCC unroll 6
    for (int i = 0; i < REVERB_PATHS; i++)
        delay_push(&reverb->paths[i], reverb->damped[i] - sum * (2.f / REVERB_PATHS) + (i % 2 ? sample : -sample));
    return sum;
}

// After a step: another echo, as loud and unlike the first, for the difference between two channels.
static inline float reverb_side(const Reverb *reverb) {
    const float *paths = reverb->damped;
    return paths[0] + paths[1] - paths[2] - paths[3] + paths[4] - paths[5];
}
