// Room maps whose cells are a fixed number of characters, as roguelikes type them.
#pragma once
#include "fx/tilemap/room.h"

// As room_parse, with `width` characters to a cell. Short rows are filled with empty cells. A sprite gets the floor of
// a cell beside it; in a room that `is_upright`, a block will do as well.
bool room_cells_parse(Room *room, char *text, int width, bool is_upright, const TileSet *set, Error *error);
