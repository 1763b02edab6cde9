// Passes over a whole sound.
#pragma once
#include "base/cpu.h"

#include <stddef.h>

// The greatest distance of a sample from `centre`.
KERNEL_DECLARE_AVX512(float, master_peak, (const float *samples, size_t length, float centre));

// sample = (sample - centre) x gain
KERNEL_DECLARE_AVX512(void, master_scale, (float *samples, size_t length, float centre, float gain));
