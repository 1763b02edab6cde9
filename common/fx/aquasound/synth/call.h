// One call of a patch, from formant operators: at each period of the pitch, each formant launches a windowed sine.
#pragma once
#include "audio/resampler.h"
#include "fx/aquasound/patch/patch.h"

typedef struct {
    size_t length;           // samples
    int rate;                // Hz
    double transpose, level; // factors on every frequency, and on the amplitude
    uint64_t seed;
} Call;

// The frequency in Hz above which the patch's spectrum is 60 dB down, if no call is transposed by more than this.
double call_bandwidth(const Patch *patch, double transpose);

bool call_render(const Patch *patch, const Call *call, Resampler *out, Error *error);
