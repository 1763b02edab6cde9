// The inner loop of bricks_draw.
#pragma once
#include "base/cpu.h"
#include "fx/brickify/wall.h"

// A pixel is its brick's colour times `gains`, plus `shines`. Each holds a square for every kind of edges.
typedef struct {
    const Wall *wall;
    Frame out;
    int side;
    float *gains, *shines;
} Moulding;

KERNEL_DECLARE(void, bricks_rows, (void *moulding, int top, int bottom));
