// Sample-rate conversion by libsoxr, a block at a time and without delay. Equal rates copy the samples exactly.
#pragma once
#include "audio/sound.h"

typedef struct {
    struct soxr *soxr; // NULL when the rates are equal
    double ratio;
    Sound *out;
} Resampler;

// The input has `rate` and the channels of `out`, to which the result is appended. Close it whatever the result.
bool resampler_open(Resampler *resampler, int rate, Sound *out, Error *error);

// NULL samples end the input and bring out what is still held.
bool resampler_feed(Resampler *resampler, const float *samples, size_t length, Error *error);

void resampler_close(Resampler *resampler);

// Changes the rate of a whole sound, in place.
bool resampler_convert(Sound *sound, int rate, Error *error);
