// Block matching: where each block of a frame was in the frame before.
#pragma once
#include "image/frame.h"

// Square blocks from the top left; the last of each row and column may be cut short.
typedef struct {
    Size size;
    int side; // in pixels
    int columns, rows;
} MotionGrid;

MotionGrid motion_grid(Size size, int side);

static inline size_t motion_grid_count(MotionGrid grid) {
    return (size_t)grid.columns * (size_t)grid.rows;
}

typedef struct {
    float x, y;     // pixels from the block to where it was
    float mismatch; // the mean difference that is left, in levels
} Motion;

// A small grey copy of a frame, whose edges are drawn out by PLANE_MARGIN samples.
enum { PLANE_MARGIN = 64 };
typedef struct {
    uint8_t *memory, *origin;
    int width, height;
    ptrdiff_t stride;
} SearchPlane;

typedef struct {
    SearchPlane fine, coarse;
} SearchPlanes;

// Follows one clip. A zeroed one is ready.
typedef struct {
    MotionGrid grid;
    Motion *field;      // for each block, row by row
    Frame frame;        // the later one of the last search
    SearchPlanes later; // of that frame
} MotionSearch;

// Fills search->field. Both frames have the grid's size. It is quickest when `before` was the last call's `after`.
bool motion_search(MotionSearch *search, MotionGrid grid, const Frame *before, const Frame *after, Error *error);
void motion_search_free(MotionSearch *search);
