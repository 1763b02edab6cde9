// Parts of early digital sound: a low sample rate with its codings, and few bits. A zeroed state is ready.
#pragma once
#include "audio/parts/tone.h"

typedef struct {
    FilterChain before, after; // a telephone exchange's filters, which come with mu-law
    double phase;              // of the sampler's clock, in samples of its own
    float peak;
    struct {
        float last, held;
        int counter; // of the delta modulator
    } channels[BLOCK_MAX_CHANNELS];
} Sampler;

void sampler_run(Sampler *sampler, Block *block);

// No level that it gives is beyond `ceiling`.
void sampler_cut_bits(Block *block, float ceiling);
