// A map seen whole: scrolled, perhaps wrapped round a tower, cropped and enlarged.
#pragma once
#include "fx/tilemap/map_list.h"

// The map at one moment. A zeroed one is empty.
typedef struct {
    Frame picture;
    Frame relief; // for a tower
} FlatView;

bool flat_view_prepare(FlatView *view, const Map *map, const TileSet *tiles, RoomWrap wrap, int64_t milliseconds,
                       Error *error);
void flat_view_free(FlatView *view);

// Before it is enlarged.
Size flat_view_size(const Map *map, const TilemapParams *params);

// Draws frame number `index`.
bool flat_view_draw(Frame *out, const FlatView *view, const Map *map, const TilemapParams *params, int index,
                    Error *error);
