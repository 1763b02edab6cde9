// What the user decides.
#pragma once
#include "base/option.h"

typedef enum { WRAP_NONE, WRAP_TOWER } RoomWrap;

typedef struct {
    Input tileset, legend;
    const char *skin;
    Size tile, size;
    int scale;
    RoomWrap wrap;
    double scroll[2];
    bool print_room;
} TilemapParams;
