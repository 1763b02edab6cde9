// Named tiles: the built-in ones, and those that a legend cuts from a sheet.
#pragma once

#include "fx/tilemap/art.h"
#include "image/color/color_matrix.h"

enum { TILE_NAME_SIZE = 48, MOST_TILES = 4096, LEGEND_VERSION = 1 };

// A sign is what stands for a tile in a map of fixed cells: up to this many characters, of up to four bytes.
enum { LONGEST_SIGN = 8, SIGN_SIZE = 4 * LONGEST_SIGN + 1 };

enum { CAUSE_NO_SHEET = CAUSE_FIRST_OWN, CAUSE_UNKNOWN_SIGN, CAUSE_UNPARTED_CELLS };

typedef struct {
    char name[TILE_NAME_SIZE];
    int line;      // of the legend, for messages; 0 for a built-in tile
    int builtin;   // its art, or -1
    Size cell;     // else its column and row in the sheet, from 0
    bool has_skin; // from the legend
    Skin skin;
    bool yields; // see TileArt
    TileShape shape;
    Frame picture; // RGBA, once cut
} Tile;

typedef struct {
    char text[SIGN_SIZE];
    int tile;
} TileSign;

typedef struct {
    Tile *tiles;
    int count;
    int most_tiles;  // those that yield do not count towards the limit
    TileSign *signs; // from the legend
    int sign_count;
    Size size;        // of a tile; 0x0 until something says
    char *sheet_path; // as the legend gives it
    bool has_skin;
    Skin skin; // for tiles that have none of their own
} TileSet;

static inline Tile *tiles_at(const TileSet *set, int index) {
    return &set->tiles[index];
}

// Whether two tiles are of the same art, as a name and its sign are.
static inline bool tiles_look_alike(const Tile *a, const Tile *b) {
    return a->builtin == b->builtin && size_equal(a->cell, b->cell);
}

// Starts a zeroed set with the built-in tiles.
bool tiles_begin(TileSet *set, Error *error);

// The tile of this name, or else of this name in another letter case; -1 if there is none.
int tiles_find(const TileSet *set, const char *name);

// The tile that the legend gives this sign, or else of exactly this name; -1 if there is none.
int tiles_find_sign(const TileSet *set, const char *sign);

// The tile of exactly this name, which is added if it is new.
Tile *tiles_define(TileSet *set, const char *name, Error *error);

// Makes each tile's picture, with its skin. `sheet` is NULL if there is none.
bool tiles_cut(TileSet *set, const Frame *sheet, Error *error);

void tiles_free(TileSet *set);
