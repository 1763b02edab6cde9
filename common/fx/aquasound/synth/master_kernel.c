#include "fx/aquasound/synth/master_kernel.h"

#include "base/simd.h"

float KERNEL(master_peak)(const float *samples, size_t length, float centre) {
    f32x8 peaks = {0};
    size_t i = 0;
    for (; i + LANES <= length; i += LANES)
        peaks = f32x8_max(peaks, f32x8_abs(f32x8_load(samples + i) - centre));
    float peak = 0;
    for (; i < length; i++)
        peak = fmaxf(peak, fabsf(samples[i] - centre));
    EACH_LANE (lane)
        peak = fmaxf(peak, peaks[lane]);
    return peak;
}

void KERNEL(master_scale)(float *samples, size_t length, float centre, float gain) {
    for (size_t i = 0; i < length; i++)
        samples[i] = (samples[i] - centre) * gain;
}
