// The cover of each ink for every colour, as a table to interpolate in.
#pragma once
#include "fx/halftone/mixing.h"

enum { SEPARATION_STEPS = 16, SEPARATION_SIDE = SEPARATION_STEPS + 1, SEPARATION_ROOM = 8 };

// By red, green and blue in sRGB. Each entry has room for a whole vector.
typedef struct {
    float covers[SEPARATION_SIDE][SEPARATION_SIDE][SEPARATION_SIDE][SEPARATION_ROOM];
} Separation;

// `punch`, from 0 to 1, first makes colours lighter and stronger, as a poster's are.
void separation_solve(Separation *separation, const InkModel *model, double punch);
