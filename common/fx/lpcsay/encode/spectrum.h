// Short-time power spectra of speech at the chip's rate, in the units of envelope.h.
#pragma once
#include "audio/fft.h"

enum { SPECTRUM_SIZE = 256, SPECTRUM_BINS = SPECTRUM_SIZE / 2 + 1 };

typedef struct {
    float power[SPECTRUM_BINS];
} Spectrum;

typedef struct {
    float window[SPECTRUM_SIZE]; // Hann's, with a sum of squares of 1
    FftPlan fft;
} SpectrumTables;

const SpectrumTables *spectrum_tables(void);

// Two moments for the price of one transform. Each window reaches SPECTRUM_SIZE / 2 to either side.
void spectrum_pair(const float *one, const float *other, Spectrum out[2]);

// The mean power between two frequencies, given in cycles a sample.
float spectrum_band(const Spectrum *spectrum, float low, float high);
