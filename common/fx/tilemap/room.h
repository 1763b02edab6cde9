// Room maps: rows of cells parted by spaces. A cell is a tile's name, or a block's and a floor's parted by a comma.
#pragma once
#include "fx/tilemap/tiles.h"

typedef struct {
    int16_t block, floor; // tiles; `floor` is -1 if there is none
} Cell;

typedef struct {
    Size size;
    Buffer cells;
} Room;

// Fills a zeroed room, cutting up `text`; free its cells whatever the result. Errors give the line and column.
bool room_parse(Room *room, char *text, const TileSet *set, Error *error);

// Floors first, then blocks. The frame has alpha only if something of it is transparent.
bool room_draw(Frame *out, const Room *room, const TileSet *set, Error *error);
