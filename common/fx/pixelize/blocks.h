// A picture as a grid of square blocks with one colour each, which stay as they are until the picture really changes.
#pragma once
#include "image/frame.h"

// A zeroed BlockGrid is empty.
typedef struct {
    int side;       // pixels
    Frame colors;   // a pixel for each block
    Frame means;    // of the pixels that each colour was made from; unused if `side` is 1
    uint8_t *moved; // for each block, whether the last update changed it
    bool is_new;    // the last update made every block, and left `moved` undefined
} BlockGrid;

// Blocks at the right and the bottom may be cut short.
Size blocks_grid_size(Size picture, int side);

// The side that suits a picture.
int blocks_usual_side(Size picture);

// Edges stay hard and thin lines stay, where a mean would blur the one and fade the other. A block keeps its colour
// while its mean is within `tolerance` levels of what it was; with 0, nothing is kept.
bool blocks_update(BlockGrid *grid, const Frame *picture, int side, int tolerance, Error *error);

// About how many bytes that takes.
double blocks_work_bytes(Size picture, int side);

void blocks_free(BlockGrid *grid);
