// A map's own fields and its layers.
#include "base/array.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/shared.h"
#include "modules/tiled/cells.h"
#include "modules/tiled/tilesets.h"

#include <string.h>

enum { MOST_LAYERS = 4096, LARGEST_CELL_SIDE = 65500 };

// Holds a template's tileset, as an index, among the fields of its object.
#define TILESET_KEY " tileset"

static bool read_chunk(MapReading *reading, TiledLayer *layer, Fields *layer_fields, const json_t *entry,
                       Error *error) {
    Fields fields = {entry, error};
    Size whole = reading->map->cells;
    Rect area = {fields_int(&fields, "x", 0, -FIELD_LIMIT), fields_int(&fields, "y", 0, -FIELD_LIMIT),
                 fields_int(&fields, "width", whole.width, 0), fields_int(&fields, "height", whole.height, 0)};
    size_t count = (size_t)area.width * (size_t)area.height;
    if (fields.has_failed || count == 0)
        return !fields.has_failed;
    reading->cell_count += count;
    if (reading->cell_count > TILED_MAX_CELLS)
        return FAIL(error, "the layers have more than the limit of %d cells in all", TILED_MAX_CELLS);
    TiledChunk *chunk = ARRAY_PUSH(layer->chunks, layer->chunk_count, error);
    if (!chunk)
        return false;
    *chunk = (TiledChunk){area, memory_array(count, sizeof *chunk->gids, error)};
    return chunk->gids && cells_decode(chunk->gids, count, json_object_get(entry, "data"), layer_fields, error);
}

static bool is_blank(const json_t *data) {
    const char *text = json_string_value(data);
    return text ? !text[strspn(text, " \t\r\n")] : json_array_size(data) == 0;
}

static bool read_cells(MapReading *reading, TiledLayer *layer, Fields *fields, Error *error) {
    const json_t *chunks = json_object_get(fields->object, "chunks");
    if (!chunks && !(reading->map->is_infinite && is_blank(json_object_get(fields->object, "data"))))
        return read_chunk(reading, layer, fields, fields->object, error);
    for (size_t i = 0; i < json_array_size(chunks); i++)
        if (!read_chunk(reading, layer, fields, json_array_get(chunks, i), error))
            return FAIL_IN(error, "chunk %zu", i + 1);
    return true;
}

// Makes the gid of a template's object count from 1 in a tileset of the map's list.
static bool adopt_tileset(MapReading *reading, json_t *object, const json_t *entry, const char *path, Error *error) {
    Fields fields = {object, error}, tileset = {entry, error};
    uint32_t gid = fields_gid(&fields, "gid");
    if (fields.has_failed || gid == 0)
        return !fields.has_failed;
    uint32_t first_gid = (uint32_t)fields_int(&tileset, "firstgid", 0, 1);
    int index;
    if (tileset.has_failed || !tilesets_add(reading, entry, path, 0, &index, error))
        return false;
    if ((gid & GID_NUMBER) < first_gid)
        return FAIL(error, "tile number %u is in no tileset", gid & GID_NUMBER);
    json_object_set_new(object, "gid", json_integer(gid - first_gid + 1));
    json_object_set_new(object, TILESET_KEY, json_integer(index));
    return true;
}

// The fields of a template's object, which the reading keeps.
static json_t *find_template(MapReading *reading, const char *name, Error *error) {
    json_t *object = json_object_get(reading->templates, name);
    if (object)
        return object;
    char *path;
    json_t *document = tilesets_load_document(reading, reading->path, name, &path, error);
    object = json_object_get(document, "object");
    json_object_del(object, TILESET_KEY);
    bool ok = document != NULL;
    if (ok && !json_is_object(object))
        ok = FAIL(error, "%s: it holds no object", path);
    if (ok && !adopt_tileset(reading, object, json_object_get(document, "tileset"), path, error))
        ok = FAIL_IN(error, "%s", path);
    if (ok && json_object_set_nocheck(reading->templates, name, object) != 0)
        ok = FAIL(error, "out of memory");
    json_decref(document);
    free(path);
    return ok ? object : NULL;
}

static bool read_object(MapReading *reading, TiledLayer *layer, json_t *entry, Error *error) {
    Fields fields = {entry, error};
    TiledObject object = {.id = fields_int(&fields, "id", 0, 0), .tileset = TILED_NONE};
    const char *name = fields_text(&fields, "template");
    if (*name) {
        json_t *model = find_template(reading, name, error);
        if (!model)
            return FAIL_IN(error, "template");
        if (!fields_has(&fields, "gid") && json_object_get(model, TILESET_KEY))
            object.tileset = (int)json_integer_value(json_object_get(model, TILESET_KEY));
        json_object_update_missing(entry, model);
    }
    object.gid = fields_gid(&fields, "gid");
    object.x = fields_number(&fields, "x", 0);
    object.y = fields_number(&fields, "y", 0);
    object.width = fields_number(&fields, "width", 0);
    object.height = fields_number(&fields, "height", 0);
    object.degrees = fields_number(&fields, "rotation", 0);
    bool is_visible = fields_flag(&fields, "visible", true);
    if (fields.has_failed)
        return FAIL_IN(error, "object %d", object.id);
    if (!is_visible)
        return true;
    if (object.gid == 0) {
        layer->text_count += fields_has(&fields, "text");
        layer->shape_count += !fields_has(&fields, "text");
        return true;
    }
    TiledObject *added = ARRAY_PUSH(layer->objects, layer->object_count, error);
    if (added)
        *added = object;
    return added != NULL;
}

static bool read_objects(MapReading *reading, TiledLayer *layer, const json_t *objects, Error *error) {
    for (size_t i = 0; i < json_array_size(objects); i++)
        if (!read_object(reading, layer, json_array_get(objects, i), error))
            return false;
    return true;
}

static void read_appearance(TiledLayer *layer, const TiledLayer *group, Fields *fields) {
    static const char *const kinds[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    layer->kind = (TiledLayerKind)fields_choice(fields, "type", kinds);
    layer->is_visible = fields_flag(fields, "visible", true);
    // Before Tiled 0.15, an image layer's offset was its x and y.
    bool is_old_image = layer->kind == LAYER_IMAGE && !fields_has(fields, "offsetx");
    layer->x = group->x + fields_number(fields, is_old_image ? "x" : "offsetx", 0);
    layer->y = group->y + fields_number(fields, is_old_image && !fields_has(fields, "offsety") ? "y" : "offsety", 0);
    Color tint = fields_color(fields, "tintcolor", (Color){255, 255, 255, 255});
    double levels[] = {tint.r, tint.g, tint.b, tint.a * clamp(fields_number(fields, "opacity", 1), 0, 1)};
    for (int i = 0; i < COUNT_OF(levels); i++)
        layer->tint[i] = (float)(group->tint[i] * levels[i] / 255);
    layer->has_parallax = fields_number(fields, "parallaxx", 1) != 1 || fields_number(fields, "parallaxy", 1) != 1;
    layer->has_blend_mode = fields_has(fields, "mode") && strcmp(fields_text(fields, "mode"), "normal") != 0;
    layer->sorts_objects = fields_choice(fields, "draworder", (const char *const[]){"topdown", "index", NULL}) == 0;
    layer->repeats_x = fields_flag(fields, "repeatx", false);
    layer->repeats_y = fields_flag(fields, "repeaty", false);
}

static bool read_layer(MapReading *reading, const json_t *entry, int parent, Error *error) {
    static const TiledLayer no_group = {.tint = {1, 1, 1, 1}};
    TiledMap *map = reading->map;
    Fields fields = {entry, error};
    if (map->layer_count == MOST_LAYERS)
        return FAIL(error, "more than the limit of %d layers", MOST_LAYERS);
    TiledLayer *layer = ARRAY_PUSH(map->layers, map->layer_count, error);
    if (!layer)
        return false;
    *layer = (TiledLayer){.name = strdup(fields_text(&fields, "name")), .parent = parent, .image = TILED_NONE};
    if (!layer->name)
        return FAIL(error, "out of memory");
    read_appearance(layer, parent == TILED_NONE ? &no_group : &map->layers[parent], &fields);
    bool ok = !fields.has_failed;
    if (ok && layer->kind == LAYER_TILES)
        ok = read_cells(reading, layer, &fields, error);
    else if (ok && layer->kind == LAYER_OBJECTS)
        ok = read_objects(reading, layer, json_object_get(entry, "objects"), error);
    else if (ok && layer->kind == LAYER_IMAGE)
        ok = tilesets_add_image(reading, &fields, reading->path, &layer->image, error);
    return ok || FAIL_IN(error, "layer '%.80s'", layer->name);
}

static bool read_layers(MapReading *reading, const json_t *owner, int parent, Error *error) {
    const json_t *layers = json_object_get(owner, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *entry = json_array_get(layers, i);
        int index = reading->map->layer_count;
        if (!read_layer(reading, entry, parent, error))
            return false;
        if (reading->map->layers[index].kind == LAYER_GROUP && !read_layers(reading, entry, index, error))
            return false;
    }
    return true;
}

static bool read_grid(TiledMap *map, const json_t *document, Error *error) {
    static const char *const grids[] = {"orthogonal", "isometric", "staggered", "hexagonal", NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    Fields fields = {document, error};
    const char *type = fields_text(&fields, "type");
    if (strcmp(type, "tileset") == 0 || strcmp(type, "template") == 0)
        return FAIL(error, "this is a %s; give a map that uses it", type);
    if (strcmp(type, "map") != 0 && !(fields_has(&fields, "layers") && fields_has(&fields, "tilewidth")))
        return FAIL(error, "not a map of Tiled's");
    map->grid = (TiledGrid)fields_choice(&fields, "orientation", grids);
    map->is_infinite = fields_flag(&fields, "infinite", false);
    map->cells.width = fields_int(&fields, "width", 0, !map->is_infinite);
    map->cells.height = fields_int(&fields, "height", 0, !map->is_infinite);
    map->cell.width = fields_int(&fields, "tilewidth", 0, 1);
    map->cell.height = fields_int(&fields, "tileheight", 0, 1);
    int order = fields_choice(&fields, "renderorder", orders);
    map->draws_leftward = order % 2;
    map->draws_upward = order / 2;
    map->staggers_x = fields_choice(&fields, "staggeraxis", (const char *const[]){"y", "x", NULL});
    map->staggers_even = fields_choice(&fields, "staggerindex", (const char *const[]){"odd", "even", NULL});
    map->hex_side = map->grid == GRID_HEXAGONAL ? fields_int(&fields, "hexsidelength", 0, 0) : 0;
    map->has_background = fields_color(&fields, "backgroundcolor", (Color){0}).a > 0;
    if (!fields.has_failed && max_int(map->cell.width, map->cell.height) > LARGEST_CELL_SIDE)
        return FAIL(error, "its cells are over the limit of %d pixels a side", LARGEST_CELL_SIDE);
    return !fields.has_failed;
}

static bool read_tilesets(MapReading *reading, const json_t *entries, Error *error) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        Fields fields = {json_array_get(entries, i), error};
        int first_gid = fields_int(&fields, "firstgid", 1, 1), index;
        if (fields.has_failed || !tilesets_add(reading, fields.object, reading->path, first_gid, &index, error))
            return false;
    }
    return true;
}

static bool parse(const char *text, const char *path, const TiledFiles *files, TiledMap *map, Error *error) {
    MapReading reading = {map, path, files, json_object(), json_object()};
    json_t *document = fields_parse(text, error);
    bool ok = document && read_grid(map, document, error) &&
              read_tilesets(&reading, json_object_get(document, "tilesets"), error) &&
              read_layers(&reading, document, TILED_NONE, error);
    json_decref(document);
    json_decref(reading.templates);
    json_decref(reading.known_sets);
    return ok;
}

PROCESS_WIDE const TiledParser tiled_parser = {parse};
