// A picture as a grid of studs in a palette's colours, merged into standard bricks.
#pragma once
#include "fx/brickify/stock.h"

enum { NO_BRICK = -1, WALL_SHAPES = 11 };
enum { EDGE_LEFT = 1, EDGE_TOP = 2, EDGE_RIGHT = 4, EDGE_BOTTOM = 8, EDGE_KINDS = 16 };

typedef struct {
    Size size;        // studs along and across
    int plate, brick; // BrickLink's part numbers
} BrickShape;

// Largest first.
extern const BrickShape wall_shapes[WALL_SHAPES];

typedef struct {
    int16_t color; // in the palette; NO_BRICK where the picture is transparent
    uint8_t edges; // which of its sides are its brick's
    uint8_t shape; // its brick's, counted from 1; 0 if no brick covers it yet
} Stud;

typedef struct {
    const Palette *palette;
    Size size;
    Stud *studs; // released with free()
    bool has_gaps;
} Wall;

typedef struct {
    int studs;  // across
    int colors; // at most
    bool dither, singles;
} Masonry;

static inline Stud *wall_stud(const Wall *wall, int x, int y) {
    return &wall->studs[(size_t)y * (size_t)wall->size.width + (size_t)x];
}

// Builds with the colours of `choice`. The wall keeps a pointer into `stock`.
bool wall_build(Wall *wall, const Frame *picture, const BrickStock *stock, StockChoice choice, Masonry masonry,
                Error *error);
