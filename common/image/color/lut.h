// Colour look-up tables, and the .cube files that hold them.
#pragma once
#include "base/buffer.h"
#include "image/color/curves.h"

enum { LUT_MAX_SIDE = 129, LUT_MAX_BYTES = 100 << 20 };

// A node holds red, green and blue in ten bits each, as steps of this many levels up from LUT_LOWEST_LEVEL.
// So every whole level is exact, and a table may overshoot black and white by half their distance.
#define LUT_STEP_LEVELS 0.5f
#define LUT_LOWEST_LEVEL (-128.0f)

// Curves, then a lattice; it may lack either. A zeroed one changes nothing.
typedef struct {
    bool has_curves;
    Curves curves;
    int side;                  // of the lattice, or 0
    uint32_t *nodes;           // red changes fastest
    float scale[3], offset[3]; // from a level to a place in the lattice
} Lut;

// Reads a .cube file, cutting up `text`. Errors give the line. Call lut_free whatever the result.
bool lut_parse(Lut *lut, char *text, Error *error);
void lut_free(Lut *lut);

// Works in place, by tetrahedral interpolation, and keeps alpha.
void lut_apply(const Lut *lut, Frame *frame);

// A picture of every node of a lattice, and the .cube file of whatever has since been done to its colours.
bool lut_draw_lattice(Frame *lattice, Error *error);
bool lut_write(const Frame *lattice, Buffer *text, Error *error);
