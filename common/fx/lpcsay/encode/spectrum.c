#include "fx/lpcsay/encode/spectrum.h"

#include "base/maths.h"

#include <pthread.h>

#define WINDOW_SAMPLES 220

static SpectrumTables tables;

static void make_tables(void) {
    for (int i = 0; i < SPECTRUM_SIZE; i++) {
        double turns = (i + 0.5 - SPECTRUM_SIZE / 2.0) / WINDOW_SAMPLES;
        tables.window[i] = fabs(turns) < 0.5 ? (float)((1 + cos(TAU * turns)) / sqrt(1.5 * WINDOW_SAMPLES)) : 0;
        tables.reversed[i] = (uint8_t)(tables.reversed[i / 2] / 2 + (i % 2) * (SPECTRUM_SIZE / 2));
    }
    for (int i = 0; i < SPECTRUM_SIZE / 2; i++) {
        tables.cosines[i] = (float)cos(TAU * i / SPECTRUM_SIZE);
        tables.sines[i] = (float)sin(TAU * i / SPECTRUM_SIZE);
    }
}

const SpectrumTables *spectrum_tables(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    return &tables;
}

// Radix 2, on input in bit-reversed order.
static void transform(float *real, float *imaginary) {
    for (int half = 1, stride = SPECTRUM_SIZE / 2; half < SPECTRUM_SIZE; half *= 2, stride /= 2)
        for (int j = 0; j < half; j++)
            for (int a = j, b = j + half; a < SPECTRUM_SIZE; a += 2 * half, b += 2 * half) {
                float c = tables.cosines[j * stride], s = tables.sines[j * stride];
                float x = real[b] * c + imaginary[b] * s, y = imaginary[b] * c - real[b] * s;
                real[b] = real[a] - x;
                imaginary[b] = imaginary[a] - y;
                real[a] += x;
                imaginary[a] += y;
            }
}

void spectrum_pair(const float *one, const float *other, Spectrum out[2]) {
    const float *window = spectrum_tables()->window;
    const uint8_t *reversed = tables.reversed;
    float x[SPECTRUM_SIZE], y[SPECTRUM_SIZE];
    for (int i = 0; i < SPECTRUM_SIZE; i++) {
        x[i] = one[reversed[i] - SPECTRUM_SIZE / 2] * window[reversed[i]];
        y[i] = other[reversed[i] - SPECTRUM_SIZE / 2] * window[reversed[i]];
    }
    transform(x, y);
    for (int i = 0; i < SPECTRUM_BINS; i++) {
        int j = (SPECTRUM_SIZE - i) % SPECTRUM_SIZE;
        out[0].power[i] = ((x[i] + x[j]) * (x[i] + x[j]) + (y[i] - y[j]) * (y[i] - y[j])) / 4;
        out[1].power[i] = ((x[i] - x[j]) * (x[i] - x[j]) + (y[i] + y[j]) * (y[i] + y[j])) / 4;
    }
}

float spectrum_band(const Spectrum *spectrum, float low, float high) {
    float from = clampf(low * SPECTRUM_SIZE + 0.5f, 0, SPECTRUM_BINS - 1);
    float to = clampf(high * SPECTRUM_SIZE + 0.5f, from + 0.01f, SPECTRUM_BINS), sum = 0;
    for (int i = (int)from; (float)i < to; i++)
        sum += spectrum->power[i] * (clampf(to - (float)i, 0, 1) - clampf(from - (float)i, 0, 1));
    return sum / (to - from);
}
