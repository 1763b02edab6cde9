// Mazes with loops, halls and bulbs, of the built-in tiles' names.
#pragma once
#include "fx/tilemap/room.h"

// Fills a zeroed room of 2 * size + 1 cells a side, in which every open cell can be reached from every other.
bool maze_make(Room *room, Size size, uint64_t seed, const TileSet *set, Error *error);
