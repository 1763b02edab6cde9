// The tables and the values of fft.h.
#pragma once
#include <stdint.h>

enum { FFT_MAX_SIZE = 4096 };

typedef struct {
    int size;                        // a power of two, from 2
    uint16_t reversed[FFT_MAX_SIZE]; // where each sample goes before the transform
    float cosines[FFT_MAX_SIZE / 2], sines[FFT_MAX_SIZE / 2];
} FftPlan;

typedef struct {
    float real, imaginary;
} FftValue;
