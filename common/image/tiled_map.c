#include "image/tiled_map.h"

#include "base/memory.h"

#include <string.h>

#define WHITE_SPACE " \t\r\n"

bool tiled_map_is_likely(const char *text) {
    static const char *const marks[] = {"<?xml", "<!--", "<!DOCTYPE", "<map", "<tileset"};
    text += strspn(text, WHITE_SPACE);
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (strncmp(text, marks[i], strlen(marks[i])) == 0)
            return true;
    return *text == '{' && text[1 + strspn(text + 1, WHITE_SPACE)] == '"';
}

static void free_tileset(TiledTileset *tileset) {
    for (int i = 0; i < tileset->tile_count; i++)
        free(tileset->tiles[i].frames);
    free(tileset->tiles);
    free(tileset->name);
}

static void free_layer(TiledLayer *layer) {
    for (int i = 0; i < layer->chunk_count; i++)
        free(layer->chunks[i].gids);
    free(layer->chunks);
    free(layer->objects);
    free(layer->name);
}

void tiled_map_free(TiledMap *map) {
    for (int i = 0; i < map->image_count; i++) {
        free(map->images[i].path);
        buffer_free(&map->images[i].embedded);
    }
    for (int i = 0; i < map->tileset_count; i++)
        free_tileset(&map->tilesets[i]);
    for (int i = 0; i < map->layer_count; i++)
        free_layer(&map->layers[i]);
    free(map->images);
    free(map->tilesets);
    free(map->layers);
    *map = (TiledMap){0};
}
