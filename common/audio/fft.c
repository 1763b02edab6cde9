#include "audio/fft.h"

#include "audio/fft_passes.h"
#include "base/maths.h"

void fft_plan(FftPlan *plan, int size) {
    plan->size = size;
    plan->reversed[0] = 0;
    for (int i = 1; i < size; i++)
        plan->reversed[i] = (uint16_t)(plan->reversed[i / 2] / 2 + (i % 2) * (size / 2));
    for (int i = 0; i < size / 2; i++) {
        plan->cosines[i] = (float)cos(TAU * i / size);
        plan->sines[i] = (float)sin(TAU * i / size);
    }
}

void fft_transform(const FftPlan *plan, FftValue *values) {
    fft_passes(plan, plan->size, values);
}

void fft_power_pair(const FftPlan *plan, const FftValue *values, float *one, float *other) {
    fft_part_powers(plan->size, values, one, other);
}
