// The inner loops of relief.h.
#pragma once
#include "fx/attractor/draw/height_map.h"

typedef struct {
    int32_t eye_cells[ORBITS], lamp_cells[ORBITS];
    uint32_t values[ORBITS];
} HeightMapPlot;

KERNEL_DECLARE_AVX512(void, height_map_plot,
                      (const HeightMaps *heights, const Lens *lens, const Orbits *before, const Orbits *now,
                       HeightMapPlot *plot));

// Raises each of `to` to the same of `from` plus `lift`.
KERNEL_DECLARE_AVX512(void, height_map_raise, (uint32_t * to, const uint32_t *from, size_t count, uint32_t lift));

// Copies a row that is not the first or the last, with each cell no more than `slack` above its second highest
// neighbour. A thread or a sheet has two such neighbours; a stray point has not.
KERNEL_DECLARE_AVX512(void, height_map_drop_strays, (uint32_t * to, const uint32_t *from, int width, uint32_t slack));
