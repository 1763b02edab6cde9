// The maps of a run, and the tiles that its rooms share.
#pragma once
#include "effect/host.h"
#include "fx/tilemap/params.h"
#include "fx/tilemap/room.h"
#include "fx/tilemap/tiled_scene.h"

// A room, or one of Tiled's.
typedef struct {
    Size size; // in pixels
    Room room;
    bool is_tiled;
    Asset tiled;
    TiledScene scene;
} Map;

typedef struct {
    TileSet tiles;
    int count;
    Map *maps;
    char **names; // for their files in a batch
} MapList;

// Fills a zeroed list with a maze, or from the operands, or from standard input. Call map_list_free whatever the
// result.
bool map_list_load(MapList *list, const TilemapParams *params, const EffectHost *host, Error *error);
void map_list_free(MapList *list);
