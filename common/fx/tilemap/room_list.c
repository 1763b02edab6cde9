#include "fx/tilemap/room_list.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "fx/tilemap/legend.h"

#include <string.h>

enum { ROOM_MAX_BYTES = 16 << 20 };

static bool cut_tiles(TileSet *tiles, const TilemapParams *params, const EffectHost *host, Error *error) {
    Input sheet = {0};
    InputRequest request = {.kind = INPUT_PICTURE, .name = tiles->sheet_path, .named_in = params->legend.name};
    bool ok = params->tileset.name || !tiles->sheet_path || host->read(host, request, &sheet, error);
    if (ok && !tiles_cut(tiles, params->tileset.name ? params->tileset.picture : sheet.picture, error))
        ok = FAIL_IN(error, "%s", params->legend.name ? params->legend.label : "the built-in tiles");
    input_free(&sheet);
    return ok;
}

static bool load_tiles(TileSet *tiles, const TilemapParams *params, const EffectHost *host, Error *error) {
    if (!tiles_begin(tiles, error))
        return false;
    if (params->legend.name && !legend_parse(tiles, input_text(&params->legend), error))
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

static bool load_room(RoomList *list, int index, const EffectHost *host, Error *error) {
    bool is_named = host->operands.count > 0;
    InputRequest request = {.kind = INPUT_TEXT,
                            .name = is_named ? host->operands.items[index] : "-",
                            .max_bytes = ROOM_MAX_BYTES,
                            .terminal = is_named ? TERMINAL_READ : TERMINAL_REFUSE};
    const char *name = strcmp(request.name, "-") == 0 ? "room" : text_base_name(request.name);
    list->names[index] = strndup(name, text_stem_length(name));
    if (!list->names[index])
        return FAIL(error, "out of memory");
    Input text;
    bool ok = host->read(host, request, &text, error);
    if (ok && !room_parse(&list->rooms[index], input_text(&text), &list->tiles, error))
        ok = FAIL_IN(error, "%s", text.label);
    input_free(&text);
    return ok;
}

bool room_list_load(RoomList *list, const TilemapParams *params, const EffectHost *host, Error *error) {
    int count = max_int(host->operands.count, 1);
    list->rooms = memory_zeroed((size_t)count, sizeof(Room), error);
    list->names = memory_zeroed((size_t)count, sizeof(char *), error);
    if (!list->rooms || !list->names || !load_tiles(&list->tiles, params, host, error))
        return false;
    list->count = count;
    for (int i = 0; i < count; i++)
        if (!load_room(list, i, host, error))
            return false;
    return true;
}

void room_list_free(RoomList *list) {
    for (int i = 0; i < list->count; i++) {
        buffer_free(&list->rooms[i].cells);
        free(list->names[i]);
    }
    tiles_free(&list->tiles);
    free(list->rooms);
    free(list->names);
}
