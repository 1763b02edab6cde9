#include "fx/tilemap/map_list.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "fx/tilemap/legend.h"
#include "fx/tilemap/maze.h"
#include "fx/tilemap/room_cells.h"

#include <string.h>

static bool cut_tiles(TileSet *tiles, const TilemapParams *params, const EffectHost *host, Error *error) {
    Asset sheet = {0};
    AssetRequest request = {.kind = ASSET_PICTURE, .name = tiles->sheet_path, .named_in = params->legend.name};
    bool ok = params->tileset.name || !tiles->sheet_path || host->read(host, request, &sheet, error);
    if (ok && !tiles_cut(tiles, params->tileset.name ? params->tileset.picture : sheet.picture, error))
        ok = FAIL_IN(error, "%s", params->legend.name ? params->legend.label : "the built-in tiles");
    asset_free(&sheet);
    return ok;
}

static bool load_tiles(TileSet *tiles, const TilemapParams *params, const EffectHost *host, Error *error) {
    if (!tiles_begin(tiles, error))
        return false;
    if (params->legend.name && !legend_parse(tiles, asset_text(&params->legend), error))
        return FAIL_IN(error, "%s", params->legend.label);
    if (params->tile.width)
        tiles->size = params->tile;
    if (params->skin) {
        tiles->has_skin = true;
        if (!legend_parse_skin(&tiles->skin, params->skin, error))
            return false;
    }
    return cut_tiles(tiles, params, host, error);
}

static bool parse_room(Map *map, char *text, const TileSet *tiles, const TilemapParams *params, Error *error) {
    return params->cell == OPTION_UNSET
               ? room_parse(&map->room, text, tiles, error)
               : room_cells_parse(&map->room, text, params->cell, params->wrap == WRAP_TOWER, tiles, error);
}

// A legend can name tiles so that a room begins as a file of Tiled's does.
static bool is_room_after_all(const char *text, const TileSet *tiles, const TilemapParams *params) {
    Map trial = {0};
    Error ignored;
    char *copy = params->legend.name ? strdup(text) : NULL;
    bool is_room = copy && parse_room(&trial, copy, tiles, params, &ignored);
    free(trial.room.cells);
    free(copy);
    return is_room;
}

static bool load_tiled(Map *map, const Asset *text, const TileSet *tiles, const TilemapParams *params,
                       const EffectHost *host, Error *error) {
    LayerChoice choice = {params->layers, params->hidden_layers};
    bool moves = params->scroll[0] != 0 || params->scroll[1] != 0;
    if (!host->read(host, (AssetRequest){ASSET_TILED_MAP, text->name, .held = &text->bytes}, &map->tiled, error))
        return false;
    const TiledMap *tiled = map->tiled.tiled_map;
    if (!tiled_sprites_open(&map->scene.sprites, tiled, host, tiles->has_skin ? &tiles->skin : NULL, error) ||
        !tiled_scene_build(&map->scene, choice, error))
        return FAIL_IN(error, "%s", text->label);
    return tiled_layers_warn(tiled, choice, moves, text->label, error);
}

static bool load_map(MapList *list, int index, const TilemapParams *params, const EffectHost *host, Error *error) {
    Map *map = &list->maps[index];
    bool is_named = host->operands.count > 0;
    AssetRequest request = {.kind = ASSET_TEXT,
                            .name = is_named ? host->operands.items[index] : "-",
                            .max_bytes = TILED_MAX_BYTES,
                            .terminal = is_named ? TERMINAL_READ : TERMINAL_REFUSE};
    const char *name = strcmp(request.name, "-") == 0 ? "room" : text_base_name(request.name);
    list->names[index] = strndup(name, text_stem_length(name));
    if (!list->names[index])
        return FAIL(error, "out of memory");
    Asset text;
    bool ok = host->read(host, request, &text, error);
    map->is_tiled =
        ok && tiled_map_is_likely(asset_text(&text)) && !is_room_after_all(asset_text(&text), &list->tiles, params);
    if (map->is_tiled && params->view == VIEW_WALK)
        ok = FAIL(error, "%s: only a room can be walked through; a map of Tiled's has no blocks", text.label);
    else if (map->is_tiled)
        ok = load_tiled(map, &text, &list->tiles, params, host, error);
    else if (ok && params->layers.count + params->hidden_layers.count > 0)
        ok = FAIL(error, "%s: a room has no layers to pick", text.label);
    else if (ok && !parse_room(map, asset_text(&text), &list->tiles, params, error))
        ok = FAIL_IN(error, "%s", text.label);
    asset_free(&text);
    return ok;
}

static bool make_maze(MapList *list, const TilemapParams *params, const EffectHost *host, Error *error) {
    list->names[0] = strdup("maze");
    if (!list->names[0])
        return FAIL(error, "out of memory");
    return maze_make(&list->maps[0].room, params->maze, host->seed, &list->tiles, error);
}

bool map_list_load(MapList *list, const TilemapParams *params, const EffectHost *host, Error *error) {
    int count = max_int(host->operands.count, 1);
    list->maps = memory_zeroed((size_t)count, sizeof(Map), error);
    list->names = memory_zeroed((size_t)count, sizeof(char *), error);
    if (!list->maps || !list->names || !load_tiles(&list->tiles, params, host, error))
        return false;
    list->count = count;
    for (int i = 0; i < count; i++) {
        Map *map = &list->maps[i];
        if (!(params->maze.width ? make_maze(list, params, host, error) : load_map(list, i, params, host, error)))
            return false;
        Size cells = map->room.size, tile = list->tiles.size;
        map->size = map->is_tiled ? map->scene.size : (Size){cells.width * tile.width, cells.height * tile.height};
    }
    return true;
}

void map_list_free(MapList *list) {
    for (int i = 0; i < list->count; i++) {
        free(list->maps[i].room.cells);
        tiled_scene_free(&list->maps[i].scene);
        asset_free(&list->maps[i].tiled);
        free(list->names[i]);
    }
    tiles_free(&list->tiles);
    free(list->maps);
    free(list->names);
}
