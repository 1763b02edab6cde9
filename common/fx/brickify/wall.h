// A picture as a grid of studs in a palette's colours, merged into standard bricks.
#pragma once
#include "base/buffer.h"
#include "image/frame.h"
#include "image/palette.h"

enum { NO_BRICK = -1 };
enum { EDGE_LEFT = 1, EDGE_TOP = 2, EDGE_RIGHT = 4, EDGE_BOTTOM = 8, EDGE_KINDS = 16 };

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
    int studs; // across
    bool dither, singles;
} Masonry;

static inline Stud *wall_stud(const Wall *wall, int x, int y) {
    return &wall->studs[(size_t)y * (size_t)wall->size.width + (size_t)x];
}

bool wall_build(Wall *wall, const Frame *picture, const Palette *palette, Masonry masonry, Error *error);

// Appends a TSV row for each colour and size of brick, after a header if asked. Colours are numbered from 1.
bool wall_write_parts(const Wall *wall, int frame, bool header, char separator, Buffer *out, Error *error);
