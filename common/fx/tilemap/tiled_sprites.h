// The pictures of a Tiled map, loaded as they are needed, and the part of one that each tile shows.
#pragma once
#include "effect/host.h"
#include "fx/tilemap/stamp.h"
#include "image/color/color_matrix.h"
#include "image/tiled_map.h"

typedef struct {
    const TiledMap *map;
    const EffectHost *host;
    bool has_skin;
    Skin skin;
    Frame *pictures; // one for each of the map's images; empty until it is loaded
    int *loaded_as;  // for each image, 1 + the index of its picture; 0 until then
} TiledSprites;

// A tileset's tile, or with a `tileset` of TILED_NONE, a whole image.
typedef struct {
    int tileset, tile;
} SpriteId;

// `skin` may be NULL. Call tiled_sprites_free whatever the result.
bool tiled_sprites_open(TiledSprites *sprites, const TiledMap *map, const EffectHost *host, const Skin *skin,
                        Error *error);
void tiled_sprites_free(TiledSprites *sprites);

// Finds a gid's tile: among the map's tilesets, or in `tileset` if that is not TILED_NONE. Loads all that it can show.
bool tiled_sprites_load_gid(TiledSprites *sprites, uint32_t gid, int tileset, SpriteId *id, Error *error);
bool tiled_sprites_load_image(TiledSprites *sprites, int image, Error *error);

// Of what has been loaded: its own picture, and the one that its animation shows after `milliseconds`.
StampSource tiled_sprites_own(const TiledSprites *sprites, SpriteId id);
StampSource tiled_sprites_at(const TiledSprites *sprites, SpriteId id, int64_t milliseconds);

// The same for two moments at which every animation shows the same.
uint64_t tiled_sprites_phase(const TiledSprites *sprites, int64_t milliseconds);
