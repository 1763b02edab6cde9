// Mends what chance leaves where an orbit seldom goes: pinholes in a sheet, and crumbs beside it.
#pragma once
#include "base/geometry.h"
#include "fx/attractor/draw/height_cell.h"

// Cells whose values differ by at most `step` lie on one surface. `scratch` has room for a number for each cell.
void specks_mend(uint32_t *cells, Size size, float cells_per_unit, uint32_t step, int32_t *scratch);
