// The filters that run along a line of samples.
#pragma once

// Samples before and after the visible ones, for filters to settle in and for delays to read.
enum { SIGNAL_MARGIN = 32 };

// y[n] = gain (x[n] + 2 x[n-1] + x[n-2]) - a1 y[n-1] - a2 y[n-2], run forwards and then backwards.
typedef struct {
    float gain, a1, a2;
} Lowpass;

// r[n] = x[n] - x[n-1] + pole_1 r[n-1] + pole_2 r[n-2], added to the line times `gain`.
typedef struct {
    float gain, pole_1, pole_2;
} Resonance;
