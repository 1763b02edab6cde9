// Which layers of a Tiled map are drawn, and the warning about what is not.
#pragma once
#include "image/tiled_map.h"
#include "param/option.h"

typedef struct {
    TextList shown;  // if there are any, only these, even if the map hides them
    TextList hidden; // never these
} LayerChoice;

// Refuses a name that no layer has. A group's name stands for its members.
bool tiled_layers_check(const TiledMap *map, LayerChoice choice, Error *error);

bool tiled_layers_is_drawn(const TiledMap *map, LayerChoice choice, int layer);

// Notes what the drawn layers hold that the picture lacks. Parallax shows only in a map that moves.
bool tiled_layers_warn(const TiledMap *map, LayerChoice choice, bool moves, const char *label, Error *error);
