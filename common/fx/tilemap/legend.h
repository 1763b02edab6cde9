// The INI legend: which cell of the sheet each name means, and its skin, shape and signs.
#pragma once
#include "fx/tilemap/tiles.h"

// Adds to the set, cutting up `text`. Errors give the line.
bool legend_parse(TileSet *set, char *text, Error *error);

// Reads a built-in skin's name, or four colours parted by commas or spaces: for black, red, green and blue.
bool legend_parse_skin(Skin *skin, const char *text, Error *error);
