// Contact sheets: a grid of pictures on a dark ground, each with a label under it.
#pragma once
#include "image/frame.h"

typedef struct {
    Frame *frame;
    Size grid; // columns and rows
    Size cell; // the room for each picture
    int gap, label_scale;
} Sheet;

// Of the whole sheet, for pictures of size `picture`.
Size sheet_size(Size grid, Size picture);

// Shapes and clears `frame` for pictures of size `picture`. The cell is that size, shrunk so that the sheet fits a
// screen, or enlarged a whole number of times if it is a small sprite.
bool sheet_begin(Sheet *sheet, Frame *frame, Size grid, Size picture, Error *error);

// Draws a picture, resized to the cell, and its label. Cells count across, then down; threads may share a sheet.
bool sheet_place(const Sheet *sheet, int index, const Frame *picture, const char *label, Error *error);

// Changes `cell`, a copy of the picture at the size of a cell, in the way that `seed` gives.
typedef bool SheetEffect(void *context, uint64_t seed, Frame *cell, Error *error);

// A whole sheet of one picture under successive seeds, each labelled with its seed. Cells run in parallel.
bool sheet_of_seeds(Frame *frame, Size grid, const Frame *picture, uint64_t first_seed, SheetEffect *effect,
                    void *context, Error *error);
