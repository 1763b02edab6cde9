// Filters that take one sample at a time. A zeroed state is at rest.
#pragma once
#include "base/maths.h"

typedef enum { FILTER_LOW_PASS, FILTER_HIGH_PASS } FilterPass;

// A second-order Butterworth filter whose corner stays where it is.
typedef struct {
    double gain, middle, a1, a2; // the zeros are gain * (1, middle, 1)
    double x1, x2, y1, y2;
} Biquad;

static inline Biquad biquad_make(FilterPass pass, double hertz, int rate) {
    double w = tan(TAU / 2 * hertz / rate), scale = 1 / (1 + M_SQRT2 * w + w * w);
    return (Biquad){pass == FILTER_HIGH_PASS ? scale : w * w * scale, pass == FILTER_HIGH_PASS ? -2 : 2,
                    2 * (w * w - 1) * scale, (1 - M_SQRT2 * w + w * w) * scale};
}

// What dies away reaches zero, and never the slow subnormal numbers.
static inline double biquad_step(Biquad *filter, double x) {
    double y = filter->gain * (x + filter->middle * filter->x1 + filter->x2) - filter->a1 * filter->y1 -
               filter->a2 * filter->y2;
    filter->x2 = filter->x1;
    filter->x1 = x;
    filter->y2 = filter->y1;
    filter->y1 = __builtin_expect(fabs(y) < 1e-12, 0) ? 0 : y;
    return filter->y1;
}

// The same response as a state-variable filter, which stays stable while its corner moves.
typedef struct {
    double integrators[2];
} MovingFilter;

typedef struct {
    double low, high;
} FilterOutputs;

static inline double moving_filter_corner(double hertz, int rate) {
    return tan(fmin(hertz / rate, 0.45) * TAU / 2);
}

static inline FilterOutputs moving_filter_step(MovingFilter *filter, double corner, double in) {
    double *state = filter->integrators;
    double high = (in - (M_SQRT2 + corner) * state[0] - state[1]) / (1 + corner * (M_SQRT2 + corner));
    double band = corner * high + state[0];
    double low = corner * band + state[1];
    state[0] = corner * high + band;
    state[1] = corner * band + low;
    return (FilterOutputs){low, high};
}

// A first-order low-pass filter, whose state is its last output.
static inline float one_pole_corner(double hertz, int rate) {
    return (float)(1 - exp(-TAU * hertz / rate));
}

static inline float one_pole_step(float *state, float corner, float in) {
    return *state += corner * (in - *state);
}
