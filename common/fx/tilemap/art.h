// The built-in tiles, drawn in four keys that a skin colours, and a room that shows them.
#pragma once

#include <stdint.h>

enum { BUILTIN_TILE_SIDE = 16 };

// For black, red, green and blue: outline, body, light and accent. Anything else is transparent.
#define ART_KEYS "#o+x"

typedef struct {
    const char *name, *sign;
    uint32_t skin[4];
    const char *rows[BUILTIN_TILE_SIDE];
} TileArt;

// Ends with one that has no name.
extern const TileArt tile_art[];

extern const char tile_art_sample_room[];
