// The inner loops of light.h.
#pragma once
#include "base/cpu.h"
#include "image/light/light.h"

// Light past this is white whatever its colour.
#define LIGHT_WHITE 1e6f
// Light above the knee spills into all three channels, so that a hot colour burns to white.
#define LIGHT_SPILL_KNEE 1.5f
#define LIGHT_SPILL 0.06f

typedef struct {
    const Light *light;
    LightTonemap tonemap;
    const Frame *backdrop;
    Frame *out;
} TonemapJob;

KERNEL_DECLARE_AVX512(void, light_scale, (float *samples, size_t count, float keep));

// Rows [top, bottom) are one row of cells.
KERNEL_DECLARE_AVX512(void, light_measure_cells, (const Light *light, int top, int bottom));

// `lines` is zeroed scratch for 3 * (cells.width + 2) floats.
KERNEL_DECLARE_AVX512(void, light_tonemap_row, (const TonemapJob *job, int y, float *lines));
