// A room in three dimensions. The unit is a cell: x runs east, y south, and blocks are one high.
#pragma once
#include "fx/tilemap/room.h"

enum { WORLD_MAX_SIDE = 256, WORLD_NONE = -1 };

typedef struct {
    int16_t floor, block, sprite; // textures; the last two may be WORLD_NONE
    int16_t light;                // or WORLD_NONE
    bool is_water;
} WorldCell;

typedef struct {
    int x, y;       // its cell
    float color[3]; // linear; the largest is 1
} WorldLight;

// What a texture is of, and what its alpha says.
typedef enum {
    SURFACE_FLOOR,  // how much it mirrors
    SURFACE_WATER,  // likewise
    SURFACE_BLOCK,  // 0
    SURFACE_BULB,   // how much it shines
    SURFACE_SPRITE, // its opacity
    SURFACE_LAMP,   // likewise
} Surface;

typedef struct {
    Cell tiles;
    Surface surface;
} TextureSource;

typedef struct {
    Size size;
    WorldCell *cells;
    WorldLight *lights;
    int light_count;
    TextureSource *sources;
    int texture_count;
    int texture_bits; // a texture's side is 1 << texture_bits
    Color *texels;    // see world_texture_start
    Color zenith, horizon;
} BlockWorld;

// Each texture is followed by its halvings down to one texel. Gives the index of a level's first texel.
static inline int world_texture_start(const BlockWorld *world, int texture, int level) {
    int area = 1 << 2 * world->texture_bits;
    return 2 * (texture * area + area - (area >> 2 * level));
}

static inline bool world_holds(const BlockWorld *world, int x, int y) {
    return x >= 0 && y >= 0 && x < world->size.width && y < world->size.height;
}

static inline const WorldCell *world_cell(const BlockWorld *world, int x, int y) {
    return &world->cells[y * world->size.width + x];
}

// Nothing stands outside the room.
static inline bool world_is_block(const BlockWorld *world, int x, int y) {
    return world_holds(world, x, y) && world_cell(world, x, y)->block != WORLD_NONE;
}

// From a point to the nearest block, up to 1.
double world_clearance(const BlockWorld *world, double x, double y);

// Fills a zeroed world. Call world_free whatever the result.
bool world_build(BlockWorld *world, const Room *room, const TileSet *set, Error *error);
void world_free(BlockWorld *world);
