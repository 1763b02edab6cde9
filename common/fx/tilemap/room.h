// Room maps: rows of cells parted by spaces. A cell is a tile's name, or a block's and a floor's parted by a comma.
#pragma once
#include "fx/tilemap/tiles.h"

typedef struct {
    int16_t block, floor; // tiles; `floor` is -1 if there is none
} Cell;

typedef struct {
    Size size;
    Cell *cells; // row by row; released with free()
    int cell_count;
} Room;

// East, south, west and north.
enum { SIDE_COUNT = 4 };
static const int side_x[SIDE_COUNT] = {1, 0, -1, 0}, side_y[SIDE_COUNT] = {0, 1, 0, -1};

// The shapes of a cell's two tiles, neither of them SHAPE_UNSTATED.
TileShape room_block_shape(Cell cell, const TileSet *set);
TileShape room_floor_shape(Cell cell, const TileSet *set);

// The column of `at` in its line, counted in characters from 1.
int room_column_of(const char *line, const char *at);

// Refuses a room whose picture would be past the limits.
bool room_check_size(Size size, const TileSet *set, Error *error);
// Gives a zeroed room this size, with every cell the same.
bool room_fill(Room *room, Size size, Cell cell, Error *error);
// Fills a zeroed room, cutting up `text`; free its cells whatever the result. Errors give the line and column.
bool room_parse(Room *room, char *text, const TileSet *set, Error *error);

// Floors first, then blocks. The frame has alpha only if something of it is transparent.
bool room_draw(Frame *out, const Room *room, const TileSet *set, Error *error);

// An RGBA frame of the same size, whose alpha says how far each pixel stands out from a tower's wall.
bool room_draw_relief(Frame *out, const Room *room, const TileSet *set, Error *error);
