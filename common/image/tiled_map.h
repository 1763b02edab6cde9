// A map of the Tiled editor, with its external tilesets and templates read in. Pictures are named, not loaded.
// Lengths are in pixels unless they say otherwise. A zeroed map is empty.
#pragma once
#include "base/buffer.h"
#include "base/geometry.h"
#include "base/rgba.h"

#include <stdint.h>

// A gid is a tile's number among all tilesets, 0 for none, with these flags in its top bits.
#define GID_FLIPPED_X 0x80000000u
#define GID_FLIPPED_Y 0x40000000u
#define GID_TRANSPOSED 0x20000000u // on a hexagonal grid: turned by 60 degrees
#define GID_TURNED_120 0x10000000u
#define GID_NUMBER 0x0fffffffu

enum { TILED_MAX_BYTES = 64 << 20, TILED_MAX_CELLS = 1 << 24, TILED_NONE = -1 };

typedef struct {
    char *path;
    Color key;       // the colour that stands for transparent, if its alpha is not 0
    Buffer embedded; // the picture's file, if the map holds it; `path` is then only a name for messages
} TiledImage;

typedef struct {
    int tile; // in the same tileset
    int milliseconds;
} TiledFrame;

// A tile that has a picture of its own, or an animation.
typedef struct {
    int id;
    int image; // or TILED_NONE
    Rect area; // of that picture; all of it if the width is 0
    TiledFrame *frames;
    int frame_count;
} TiledTile;

typedef struct {
    char *name;
    int first_gid;
    int image; // the sheet, or TILED_NONE for a collection of pictures
    Size tile;
    int margin, spacing;
    int offset_x, offset_y;
    double anchor_x, anchor_y; // where an object's position lies in it, 0..1 from its top left
    bool fills_cell;           // tiles are scaled to the grid
    bool keeps_shape;          // when they are scaled
    TiledTile *tiles;          // in order of id
    int tile_count;
} TiledTileset;

typedef struct {
    Rect area; // in cells
    uint32_t *gids;
} TiledChunk;

typedef struct {
    int id;
    uint32_t gid;
    int tileset; // for a template's tile, which `gid` then counts from 1; else TILED_NONE
    double x, y, width, height, degrees;
} TiledObject;

typedef enum { LAYER_TILES, LAYER_OBJECTS, LAYER_IMAGE, LAYER_GROUP } TiledLayerKind;

typedef struct {
    char *name;
    TiledLayerKind kind;
    int parent; // an earlier layer, or TILED_NONE
    bool is_visible;
    double x, y;   // the offset, with those of its groups
    float tint[4]; // factors of red, green, blue and alpha: its tint and opacity, with those of its groups
    bool has_parallax, has_blend_mode;

    TiledChunk *chunks;
    int chunk_count;

    TiledObject *objects; // the visible ones that have a tile
    int object_count;
    int shape_count, text_count; // the other visible ones
    bool sorts_objects;          // by y

    int image; // or TILED_NONE
    bool repeats_x, repeats_y;
} TiledLayer;

typedef enum { GRID_ORTHOGONAL, GRID_ISOMETRIC, GRID_STAGGERED, GRID_HEXAGONAL } TiledGrid;

typedef struct TiledMap {
    TiledGrid grid;
    Size cells, cell;
    bool is_infinite;
    bool draws_leftward, draws_upward; // on an orthogonal grid
    bool staggers_x, staggers_even;
    int hex_side;
    bool has_background;
    TiledImage *images;
    int image_count;
    TiledTileset *tilesets; // those of templates have a first_gid of 0
    int tileset_count;
    TiledLayer *layers; // from the bottom up, a group before its members
    int layer_count;
} TiledMap;

// Whether the text begins as a file of Tiled's does, in XML or JSON.
bool tiled_map_is_likely(const char *text);

void tiled_map_free(TiledMap *map);
