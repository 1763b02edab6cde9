#include "fx/tilemap/tiled_layers.h"

#include "base/log.h"

#include <strings.h>

enum { LIST_MAX_BYTES = 400 };

static bool is_listed(TextList names, const char *name) {
    for (int i = 0; i < names.count; i++)
        if (strcasecmp(names.items[i], name) == 0)
            return true;
    return false;
}

static bool refuse_name(const TiledMap *map, const char *name, Error *error) {
    Buffer known = {0};
    bool ok = buffer_printf(&known, error, "%s", map->layer_count ? "" : "none");
    int listed = 0;
    for (; ok && listed < map->layer_count && known.size < LIST_MAX_BYTES; listed++)
        ok = buffer_printf(&known, error, "%s'%.80s'", listed ? ", " : "", map->layers[listed].name);
    if (ok)
        error_set(error, ERROR_FAILURE, "no layer is named '%.80s'; it has %s%s", name, (const char *)known.data,
                  listed < map->layer_count ? " and more" : "");
    buffer_free(&known);
    return false;
}

static bool check_names(const TiledMap *map, TextList names, Error *error) {
    for (int i = 0; i < names.count; i++) {
        int layer = 0;
        while (layer < map->layer_count && strcasecmp(map->layers[layer].name, names.items[i]) != 0)
            layer++;
        if (layer == map->layer_count)
            return refuse_name(map, names.items[i], error);
    }
    return true;
}

bool tiled_layers_check(const TiledMap *map, LayerChoice choice, Error *error) {
    return check_names(map, choice.shown, error) && check_names(map, choice.hidden, error);
}

bool tiled_layers_is_drawn(const TiledMap *map, LayerChoice choice, int layer) {
    bool is_picked = false, is_visible = true;
    for (int i = layer; i != TILED_NONE; i = map->layers[i].parent) {
        if (is_listed(choice.hidden, map->layers[i].name))
            return false;
        is_picked |= is_visible && is_listed(choice.shown, map->layers[i].name);
        is_visible &= map->layers[i].is_visible;
    }
    return choice.shown.count > 0 ? is_picked : is_visible;
}

// `count` is 0 for what a layer has only one of.
static bool add_omission(Buffer *list, int count, const char *what, const char *layer, Error *error) {
    const char *comma = list->size ? ", " : "";
    if (count == 0)
        return buffer_printf(list, error, "%sthe %s of '%.80s'", comma, what, layer);
    return buffer_printf(list, error, "%s%d %s%s in '%.80s'", comma, count, what, count > 1 ? "s" : "", layer);
}

bool tiled_layers_warn(const TiledMap *map, LayerChoice choice, bool moves, const char *label, Error *error) {
    Buffer list = {0};
    bool ok = !map->has_background || buffer_printf(&list, error, "the background colour");
    int next = 0;
    for (; ok && next < map->layer_count && list.size < LIST_MAX_BYTES; next++) {
        const TiledLayer *layer = &map->layers[next];
        if (!tiled_layers_is_drawn(map, choice, next))
            continue;
        if (layer->shape_count > 0)
            ok = add_omission(&list, layer->shape_count, "shape", layer->name, error);
        if (ok && layer->text_count > 0)
            ok = add_omission(&list, layer->text_count, "text", layer->name, error);
        if (ok && layer->has_blend_mode)
            ok = add_omission(&list, 0, "blend mode", layer->name, error);
        if (ok && layer->has_parallax && moves)
            ok = add_omission(&list, 0, "parallax", layer->name, error);
        if (ok && layer->kind == LAYER_IMAGE && layer->image == TILED_NONE)
            ok = add_omission(&list, 0, "picture (it names no file)", layer->name, error);
    }
    if (ok && list.size > 0)
        log_note("warning: %s: not drawn: %s%s", label, (const char *)list.data,
                 next < map->layer_count ? ", and perhaps more" : "");
    buffer_free(&list);
    return ok;
}
