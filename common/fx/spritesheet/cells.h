// A clip made from one picture that it holds: the whole of it, or its cells one after another.
#pragma once
#include "engine/clip.h"

// Cells of one size, row by row, with clear padding between them.
typedef struct {
    Size cell;
    int columns, padding;
} CellGrid;

static inline Rect cell_area(const CellGrid *grid, int index) {
    return (Rect){index % grid->columns * (grid->cell.width + grid->padding),
                  index / grid->columns * (grid->cell.height + grid->padding), grid->cell.width, grid->cell.height};
}

// It takes over `sheet`, whose info gives each frame's length. Its `count` frames go round the first `cells` cells.
Clip *cells_clip(Clip *input, Frame *sheet, CellGrid grid, int cells, int count, Error *error);
