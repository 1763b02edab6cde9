// The rooms of a run, and the tiles that they share.
#pragma once
#include "base/effect.h"
#include "fx/tilemap/params.h"
#include "fx/tilemap/room.h"

typedef struct {
    TileSet tiles;
    int count;
    Room *rooms;
    char **names; // for their files in a batch
} RoomList;

// Fills a zeroed list from the operands, or from standard input. Call room_list_free whatever the result.
bool room_list_load(RoomList *list, const TilemapParams *params, const EffectHost *host, Error *error);
void room_list_free(RoomList *list);
