// The attractor as a body: for each cell the nearest point, swollen to a small ball, as the eye sees it and as the
// lamp does. Heights are in cells, toward the eye. The greatest of whole numbers does not depend on who drew what.
#pragma once
#include "fx/attractor/trace.h"

// A cell holds 0, or a height above its tint. Heights count in RELIEF_STEPS of a scene unit from RELIEF_FLOOR units
// behind the middle; anything below RELIEF_LEAST is empty.
enum { RELIEF_TINT_BITS = 8, RELIEF_TINTS = 255, RELIEF_STEPS = 8192, RELIEF_FLOOR = 512, RELIEF_LEAST = 1 << 29 };

// The lamp is this far left and up for each unit that it is nearer.
#define RELIEF_LAMP_X 0.55f
#define RELIEF_LAMP_Y 0.75f

typedef struct {
    Size size;
    uint32_t *cells; // and ORBITS more, for points outside
    float radius;    // of the balls, in its own cells
    float cells_per_unit;
} ReliefMap;

// The lamp's map is the eye's, sheared along the lamp's rays, moved by `lamp_shift` and scaled by `lamp_scale`.
typedef struct {
    ReliefMap eye, lamp;
    float lamp_shift[2], lamp_scale;
} Relief;

// `thickness` is the balls' diameter in scene units. Call relief_free whatever the result.
bool relief_draw(Relief *relief, Trace *trace, double thickness, Error *error);
void relief_free(Relief *relief);

static inline bool relief_is_filled(uint32_t cell) {
    return cell >= RELIEF_LEAST;
}

// In the eye's cells.
static inline float relief_height(const Relief *relief, uint32_t cell) {
    return ((float)(int)(cell >> RELIEF_TINT_BITS) * (1.0f / RELIEF_STEPS) - RELIEF_FLOOR) * relief->eye.cells_per_unit;
}
