// What the user decides.
#pragma once
#include "param/option.h"

typedef enum { WRAP_NONE, WRAP_TOWER } RoomWrap;
typedef enum { VIEW_MAP, VIEW_WALK } RoomView;

typedef struct {
    Asset tileset, legend;
    const char *skin;
    Size tile, size, maze;
    int cell, scale;
    TextList layers, hidden_layers;
    RoomWrap wrap;
    RoomView view;
    double scroll[2];
    double position[2], heading, fov, speed;
    bool print_room;
} TilemapParams;
