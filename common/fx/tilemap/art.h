// The built-in tiles, drawn in four keys that a skin colours, and a room that shows them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { BUILTIN_TILE_SIDE = 16 };

// For black, red, green and blue: outline, body, light and accent. Anything else is transparent.
#define ART_KEYS "#o+x"

// What a tile is in three dimensions.
typedef enum {
    SHAPE_FLOOR,
    SHAPE_WATER, // a floor that mirrors, and cannot be walked on
    SHAPE_LEDGE, // a floor that stands out from a tower
    SHAPE_BLOCK,
    SHAPE_DOOR,   // a block that stands open where it joins two floors
    SHAPE_BULB,   // a block that gives light
    SHAPE_SPRITE, // upright, and facing the viewer
    SHAPE_LAMP,   // a sprite that gives light
    SHAPE_NOTHING,
    SHAPE_UNSTATED // a block if it has a floor under it, else a floor
} TileShape;

// Of all but the last; NULL-terminated.
extern const char *const tile_shape_names[];

// The name of a built-in tile that is always transparent: no legend can spell it.
#define TILE_NOTHING "=="

typedef struct {
    const char *name, *sign; // `sign` may be NULL
    TileShape shape;
    uint32_t skin[4];
    const char *rows[BUILTIN_TILE_SIDE];
    bool yields; // to a legend's tile of the same name in any letter case, as legends of version 1 rely on
} TileArt;

// Ends with one that has no name.
extern const TileArt tile_art[];

extern const char tile_art_sample_room[];
