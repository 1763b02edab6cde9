// A Tiled map as a list of sprites to draw, in order.
#pragma once
#include "fx/tilemap/tiled_layers.h"
#include "fx/tilemap/tiled_sprites.h"

typedef struct {
    SpriteId sprite;
    int layer;
    StampPlace place;
} SceneItem;

typedef struct {
    TiledSprites sprites;
    Size size;
    SceneItem *items;
    int item_count;
} TiledScene;

// Lays out a scene whose sprites are open and whose other fields are zero. Errors name the layer and the cell.
bool tiled_scene_build(TiledScene *scene, LayerChoice choice, Error *error);
void tiled_scene_free(TiledScene *scene);

// Both make an RGBA frame. The second leaves out the lowest layer that has anything in it.
bool tiled_scene_draw(Frame *out, const TiledScene *scene, int64_t milliseconds, Error *error);
bool tiled_scene_draw_upper(Frame *out, const TiledScene *scene, int64_t milliseconds, Error *error);
