#include "modules/tiled/tilesets.h"

#include "base/array.h"
#include "base/base64.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TILESETS = 4096, MOST_IMAGES = 65536 };

// Maps that were written on Windows by other programs part folders with backslashes.
static char *path_of(const char *named_in, const char *name, Error *error) {
    char *path = text_path_beside(named_in, name);
    if (!path) {
        error_set(error, ERROR_FAILURE, "out of memory");
        return NULL;
    }
    for (char *at = path + strlen(path) - strlen(name); (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

json_t *tilesets_load_document(const MapReading *reading, const char *named_in, const char *name, char **path,
                               Error *error) {
    Buffer text = {0};
    json_t *document = NULL;
    *path = path_of(named_in, name, error);
    if (*path && reading->files->load_text(reading->path, *path, &text, error)) {
        document = fields_parse((const char *)text.data, error);
        if (!document)
            error_prefix(error, "%s", *path);
    }
    buffer_free(&text);
    return document;
}

bool tilesets_add_image(MapReading *reading, Fields *owner, const char *named_in, int *image, Error *error) {
    TiledMap *map = reading->map;
    const char *name = fields_text(owner, "image");
    const char *embedded = fields_text(owner, "imagedata");
    Color key = fields_color(owner, "transparentcolor", (Color){0});
    *image = TILED_NONE;
    if (owner->has_failed || (!*name && !*embedded))
        return !owner->has_failed;
    if (map->image_count == MOST_IMAGES)
        return FAIL(error, "more than the limit of %d pictures", MOST_IMAGES);
    TiledImage *added = ARRAY_PUSH(map->images, map->image_count, error);
    if (!added)
        return false;
    *image = map->image_count - 1;
    if (*embedded) {
        char label[64];
        snprintf(label, sizeof label, "embedded picture %d", map->image_count);
        *added = (TiledImage){strdup(label), key};
        return added->path ? base64_decode(embedded, &added->embedded, error) : FAIL(error, "out of memory");
    }
    *added = (TiledImage){path_of(named_in, name, error), key};
    return added->path && reading->files->check(reading->path, added->path, error);
}

static bool read_animation(TiledTile *tile, const json_t *frames, Error *error) {
    for (size_t i = 0; i < json_array_size(frames); i++) {
        Fields fields = {json_array_get(frames, i), error};
        TiledFrame *frame = ARRAY_PUSH(tile->frames, tile->frame_count, error);
        if (!frame)
            return false;
        frame->tile = fields_int(&fields, "tileid", -1, 0);
        frame->milliseconds = fields_int(&fields, "duration", 0, 0);
        if (fields.has_failed)
            return false;
    }
    return true;
}

static bool read_tile(MapReading *reading, TiledTileset *tileset, const json_t *entry, int id, const char *path,
                      Error *error) {
    Fields fields = {entry, error};
    if (!fields_has(&fields, "image") && !fields_has(&fields, "animation"))
        return true;
    TiledTile *tile = ARRAY_PUSH(tileset->tiles, tileset->tile_count, error);
    if (!tile)
        return false;
    tile->id = fields_int(&fields, "id", id, 0);
    tile->area = (Rect){fields_int(&fields, "x", 0, 0), fields_int(&fields, "y", 0, 0),
                        fields_int(&fields, "width", 0, 0), fields_int(&fields, "height", 0, 0)};
    if (!tilesets_add_image(reading, &fields, path, &tile->image, error) ||
        !read_animation(tile, json_object_get(entry, "animation"), error))
        return FAIL_IN(error, "tile %d", tile->id);
    return true;
}

static int compare_ids(const void *a, const void *b) {
    return ((const TiledTile *)a)->id - ((const TiledTile *)b)->id;
}

// Before Tiled 1.2, JSON kept them in an object, by id.
static bool read_tiles(MapReading *reading, TiledTileset *tileset, json_t *tiles, const char *path, Error *error) {
    for (size_t i = 0; i < json_array_size(tiles); i++)
        if (!read_tile(reading, tileset, json_array_get(tiles, i), -1, path, error))
            return false;
    for (void *at = json_object_iter(tiles); at; at = json_object_iter_next(tiles, at)) {
        double id;
        bool is_id = text_to_number(json_object_iter_key(at), &id) && id >= 0 && id <= FIELD_LIMIT;
        if (!read_tile(reading, tileset, json_object_iter_value(at), is_id ? (int)id : -1, path, error))
            return false;
    }
    if (tileset->tiles)
        qsort(tileset->tiles, (size_t)tileset->tile_count, sizeof *tileset->tiles, compare_ids);
    return true;
}

static void read_anchor(TiledTileset *tileset, Fields *fields, TiledGrid grid) {
    static const char *const names[] = {"unspecified", "topleft",    "top",    "topright",    "left", "center",
                                        "right",       "bottomleft", "bottom", "bottomright", NULL};
    int place = fields_choice(fields, "objectalignment", names);
    if (place == 0)
        place = text_find_name(names, grid == GRID_ISOMETRIC ? "bottom" : "bottomleft");
    int column = (place - 1) % 3, row = (place - 1) / 3;
    tileset->anchor_x = column / 2.0;
    tileset->anchor_y = row / 2.0;
}

static bool read_tileset(MapReading *reading, TiledTileset *tileset, const json_t *entry, const char *path,
                         Error *error) {
    Fields fields = {entry, error}, offset = {json_object_get(entry, "tileoffset"), error};
    tileset->name = strdup(fields_text(&fields, "name"));
    if (!tileset->name)
        return FAIL(error, "out of memory");
    int least_side = fields_has(&fields, "image") ? 1 : 0;
    tileset->tile.width = fields_int(&fields, "tilewidth", 0, least_side);
    tileset->tile.height = fields_int(&fields, "tileheight", 0, least_side);
    tileset->margin = fields_int(&fields, "margin", 0, 0);
    tileset->spacing = fields_int(&fields, "spacing", 0, 0);
    tileset->offset_x = fields_int(&offset, "x", 0, -FIELD_LIMIT);
    tileset->offset_y = fields_int(&offset, "y", 0, -FIELD_LIMIT);
    tileset->fills_cell = fields_choice(&fields, "tilerendersize", (const char *const[]){"tile", "grid", NULL});
    tileset->keeps_shape =
        fields_choice(&fields, "fillmode", (const char *const[]){"stretch", "preserve-aspect-fit", NULL});
    read_anchor(tileset, &fields, reading->map->grid);
    bool ok = !offset.has_failed && tilesets_add_image(reading, &fields, path, &tileset->image, error) &&
              read_tiles(reading, tileset, json_object_get(entry, "tiles"), path, error);
    if (ok && least_side > 0 && tileset->image == TILED_NONE)
        ok = FAIL(error, "it has no picture");
    return ok || FAIL_IN(error, "tileset '%.80s'", tileset->name);
}

static bool add_document(MapReading *reading, const json_t *document, const char *path, int first_gid, int *index,
                         Error *error) {
    TiledMap *map = reading->map;
    if (map->tileset_count == MOST_TILESETS)
        return FAIL(error, "more than the limit of %d tilesets", MOST_TILESETS);
    TiledTileset *tileset = ARRAY_PUSH(map->tilesets, map->tileset_count, error);
    if (!tileset)
        return false;
    tileset->first_gid = first_gid;
    *index = map->tileset_count - 1;
    return read_tileset(reading, tileset, document, path, error);
}

bool tilesets_add(MapReading *reading, const json_t *entry, const char *named_in, int first_gid, int *index,
                  Error *error) {
    const char *source = json_string_value(json_object_get(entry, "source"));
    if (!source)
        return add_document(reading, entry, named_in, first_gid, index, error);
    char *path;
    json_t *document = tilesets_load_document(reading, named_in, source, &path, error);
    const json_t *known = document && first_gid == 0 ? json_object_get(reading->known_sets, path) : NULL;
    bool ok = true;
    if (!document)
        ok = FAIL_IN(error, "tileset");
    else if (known)
        *index = (int)json_integer_value(known);
    else if (add_document(reading, document, path, first_gid, index, error))
        json_object_set_new_nocheck(reading->known_sets, path, json_integer(*index));
    else
        ok = FAIL_IN(error, "%s", path);
    json_decref(document);
    free(path);
    return ok;
}
