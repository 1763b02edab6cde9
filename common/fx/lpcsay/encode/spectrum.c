#include "fx/lpcsay/encode/spectrum.h"

#include "base/maths.h"

#include <pthread.h>

#define WINDOW_SAMPLES 220

static SpectrumTables tables;

static void make_tables(void) {
    for (int i = 0; i < SPECTRUM_SIZE; i++) {
        double turns = (i + 0.5 - SPECTRUM_SIZE / 2.0) / WINDOW_SAMPLES;
        tables.window[i] = fabs(turns) < 0.5 ? (float)((1 + cos(TAU * turns)) / sqrt(1.5 * WINDOW_SAMPLES)) : 0;
    }
    fft_plan(&tables.fft, SPECTRUM_SIZE);
}

const SpectrumTables *spectrum_tables(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    return &tables;
}

void spectrum_pair(const float *one, const float *other, Spectrum out[2]) {
    const float *window = spectrum_tables()->window;
    FftValue values[SPECTRUM_SIZE];
    for (int i = 0; i < SPECTRUM_SIZE; i++) {
        int at = i - SPECTRUM_SIZE / 2;
        values[tables.fft.reversed[i]] = (FftValue){one[at] * window[i], other[at] * window[i]};
    }
    fft_transform(&tables.fft, values);
    fft_power_pair(&tables.fft, values, out[0].power, out[1].power);
}

float spectrum_band(const Spectrum *spectrum, float low, float high) {
    float from = clampf(low * SPECTRUM_SIZE + 0.5f, 0, SPECTRUM_BINS - 1);
    float to = clampf(high * SPECTRUM_SIZE + 0.5f, from + 0.01f, SPECTRUM_BINS), sum = 0;
    for (int i = (int)from; (float)i < to; i++)
        sum += spectrum->power[i] * (clampf(to - (float)i, 0, 1) - clampf(from - (float)i, 0, 1));
    return sum / (to - from);
}
