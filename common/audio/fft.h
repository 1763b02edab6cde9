// The fast Fourier transform, by Cooley and Tukey, in place. It is written once, in fft_passes.h, for one signal here
// and for eight side by side in kernels; each signal gets the same bits either way.
#pragma once
#include "audio/fft_plan.h"

void fft_plan(FftPlan *plan, int size);

// Takes sample i at values[plan->reversed[i]], and leaves bin k at values[k]. Nothing is scaled.
void fft_transform(const FftPlan *plan, FftValue *values);

// Two real signals were the real and the imaginary parts: gives the power of each in bins 0 to size / 2.
void fft_power_pair(const FftPlan *plan, const FftValue *values, float *one, float *other);
