// The attractor as a body: for each cell the nearest point, swollen to a small ball, as the eye sees it and as the
// lamp does. Heights are in cells, toward the eye. The greatest of whole numbers does not depend on who drew what.
#pragma once
#include "fx/attractor/draw/height_cell.h"
#include "fx/attractor/draw/trace.h"

// The lamp is this far left and up for each unit that it is nearer.
#define HEIGHT_MAP_LAMP_X 0.55f
#define HEIGHT_MAP_LAMP_Y 0.75f

typedef struct {
    Size size;
    uint32_t *cells; // and ORBITS more, for points outside
    float radius;    // of the balls, in its own cells
    float cells_per_unit;
} HeightMap;

// The lamp's map is the eye's, sheared along the lamp's rays, moved by `lamp_shift` and scaled by `lamp_scale`.
typedef struct {
    HeightMap eye, lamp;
    float lamp_shift[2], lamp_scale;
} HeightMaps;

// `thickness` is the balls' diameter in scene units. Call height_map_free whatever the result.
bool height_map_draw(HeightMaps *heights, Trace *trace, double thickness, Error *error);
void height_map_free(HeightMaps *heights);

// In the eye's cells.
static inline float height_map_height(const HeightMaps *heights, uint32_t cell) {
    return ((float)(int)(cell >> HEIGHT_MAP_TINT_BITS) * (1.0f / HEIGHT_MAP_STEPS) - HEIGHT_MAP_FLOOR) *
           heights->eye.cells_per_unit;
}
