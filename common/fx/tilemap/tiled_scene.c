#include "fx/tilemap/tiled_scene.h"

#include "base/array.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/tilemap/tiled_grid.h"

#include <string.h>

// Every band goes through all the items, so there are few.
enum { MOST_BANDS = 16, LEAST_BAND_ROWS = 64 };

// The layer that is being laid out.
typedef struct {
    TiledScene *scene;
    const TiledMap *map;
    int index;
    GridPoint origin; // where its 0,0 lies in the picture
} LayerLayout;

// A cell or an object, by its place in the order of drawing.
typedef struct {
    double major, minor;
    int column, row;
    uint32_t gid;
} SortedCell;

static int compare_cells(const void *first, const void *second) {
    const SortedCell *a = first, *b = second;
    if (a->major != b->major)
        return a->major < b->major ? -1 : 1;
    return (a->minor > b->minor) - (a->minor < b->minor);
}

static bool add_item(const LayerLayout *layout, SpriteId sprite, GridPoint centre, StampPlace place, Error *error) {
    TiledScene *scene = layout->scene;
    place.x = (float)(layout->origin.x + centre.x);
    place.y = (float)(layout->origin.y + centre.y);
    if (scene->item_count == TILED_MAX_CELLS)
        return FAIL(error, "more than the limit of %d things to draw", TILED_MAX_CELLS);
    SceneItem *item = ARRAY_PUSH(scene->items, scene->item_count, error);
    if (item)
        *item = (SceneItem){sprite, layout->index, place};
    return item != NULL;
}

// Fits a tile into a box as its gid's flags say. Gives its centre, from the box's top left.
static GridPoint fit_tile(const LayerLayout *layout, SpriteId id, uint32_t gid, GridPoint box, StampPlace *place) {
    const TiledTileset *tileset = &layout->map->tilesets[id.tileset];
    Rect own = tiled_sprites_own(&layout->scene->sprites, id).area;
    double across = box.x / own.width, down = box.y / own.height;
    if (tileset->keeps_shape) {
        across = fmin(across, down);
        down = across;
    }
    GridPoint centre = {box.x / 2 + tileset->offset_x * across, box.y / 2 + tileset->offset_y * down};
    bool mirrors_x = gid & GID_FLIPPED_X, mirrors_y = gid & GID_FLIPPED_Y;
    *place = (StampPlace){0};
    if (layout->map->grid == GRID_HEXAGONAL) {
        place->degrees = (gid & GID_TRANSPOSED ? 60 : 0) + (gid & GID_TURNED_120 ? 120 : 0);
    } else if (gid & GID_TRANSPOSED) {
        place->degrees = 90;
        mirrors_x = gid & GID_FLIPPED_Y;
        mirrors_y = !(gid & GID_FLIPPED_X);
        centre.x += (box.y - box.x) / 2;
        centre.y += (box.y - box.x) / 2;
    }
    place->width = (float)(own.width * (mirrors_x ? -across : across));
    place->height = (float)(own.height * (mirrors_y ? -down : down));
    return centre;
}

static bool add_cell(const LayerLayout *layout, const SortedCell *cell, Error *error) {
    const TiledMap *map = layout->map;
    SpriteId id;
    if (!tiled_sprites_load_gid(&layout->scene->sprites, cell->gid, TILED_NONE, &id, error))
        return FAIL_IN(error, "cell %d,%d", cell->column, cell->row);
    Rect own = tiled_sprites_own(&layout->scene->sprites, id).area;
    GridPoint box = map->tilesets[id.tileset].fills_cell ? (GridPoint){map->cell.width, map->cell.height}
                                                         : (GridPoint){own.width, own.height};
    StampPlace place;
    GridPoint centre = fit_tile(layout, id, cell->gid, box, &place);
    GridPoint corner = tiled_grid_cell(map, cell->column, cell->row);
    return add_item(layout, id, (GridPoint){corner.x + centre.x, corner.y - box.y + centre.y}, place, error);
}

static bool list_cells(const TiledMap *map, const TiledChunk *chunk, SortedCell **cells, int *count, Error *error) {
    bool is_orthogonal = map->grid == GRID_ORTHOGONAL;
    for (int i = 0; i < chunk->area.width * chunk->area.height; i++) {
        if ((chunk->gids[i] & GID_NUMBER) == 0)
            continue;
        int column = chunk->area.x + i % chunk->area.width, row = chunk->area.y + i / chunk->area.width;
        GridPoint corner = tiled_grid_cell(map, column, row);
        SortedCell *cell = ARRAY_PUSH(*cells, *count, error);
        if (!cell)
            return false;
        *cell = (SortedCell){is_orthogonal && map->draws_upward ? -corner.y : corner.y,
                             is_orthogonal && map->draws_leftward ? -corner.x : corner.x, column, row, chunk->gids[i]};
    }
    return true;
}

static bool add_cells(const LayerLayout *layout, const TiledLayer *layer, Error *error) {
    SortedCell *cells = NULL;
    int count = 0;
    bool ok = true;
    for (int i = 0; ok && i < layer->chunk_count; i++)
        ok = list_cells(layout->map, &layer->chunks[i], &cells, &count, error);
    if (ok && cells)
        qsort(cells, (size_t)count, sizeof *cells, compare_cells);
    for (int i = 0; ok && cells && i < count; i++)
        ok = add_cell(layout, &cells[i], error);
    free(cells);
    return ok;
}

// An object turns about its anchor.
static bool add_object(const LayerLayout *layout, const TiledObject *object, Error *error) {
    SpriteId id;
    if (!tiled_sprites_load_gid(&layout->scene->sprites, object->gid, object->tileset, &id, error))
        return FAIL_IN(error, "object %d", object->id);
    const TiledTileset *tileset = &layout->map->tilesets[id.tileset];
    Rect own = tiled_sprites_own(&layout->scene->sprites, id).area;
    GridPoint box = {object->width != 0 ? object->width : own.width, object->height != 0 ? object->height : own.height};
    StampPlace place;
    GridPoint centre = fit_tile(layout, id, object->gid, box, &place), anchor = tiled_grid_object(layout->map, object);
    double x = centre.x - tileset->anchor_x * box.x, y = centre.y - tileset->anchor_y * box.y;
    double sine = sin(object->degrees * RADIANS_PER_DEGREE), cosine = cos(object->degrees * RADIANS_PER_DEGREE);
    place.degrees += (float)object->degrees;
    return add_item(layout, id, (GridPoint){anchor.x + x * cosine - y * sine, anchor.y + x * sine + y * cosine}, place,
                    error);
}

static bool add_objects(const LayerLayout *layout, const TiledLayer *layer, Error *error) {
    SortedCell *order = memory_array((size_t)layer->object_count + 1, sizeof *order, error);
    if (!order)
        return false;
    for (int i = 0; i < layer->object_count; i++)
        order[i] = (SortedCell){layer->sorts_objects ? layer->objects[i].y : 0, i};
    qsort(order, (size_t)layer->object_count, sizeof *order, compare_cells);
    bool ok = true;
    for (int i = 0; ok && i < layer->object_count; i++)
        ok = add_object(layout, &layer->objects[(int)order[i].minor], error);
    free(order);
    return ok;
}

// The copies of a picture along one axis that reach into the scene, by their numbers.
static Range copies_along(bool repeats, double origin, int side, int length) {
    if (!repeats)
        return (Range){0, 1};
    int first = (int)clamp(floor(-origin / side), -INT_MAX / 2.0, INT_MAX / 2.0);
    return (Range){first, first + length / side + 2};
}

static bool add_image(const LayerLayout *layout, const TiledLayer *layer, Error *error) {
    TiledScene *scene = layout->scene;
    SpriteId id = {TILED_NONE, layer->image};
    if (!tiled_sprites_load_image(&scene->sprites, layer->image, error))
        return false;
    Rect own = tiled_sprites_own(&scene->sprites, id).area;
    Range columns = copies_along(layer->repeats_x, layout->origin.x, own.width, scene->size.width);
    Range rows = copies_along(layer->repeats_y, layout->origin.y, own.height, scene->size.height);
    for (int row = rows.from; row < rows.to; row++)
        for (int column = columns.from; column < columns.to; column++)
            if (!add_item(layout, id, (GridPoint){(column + 0.5) * own.width, (row + 0.5) * own.height},
                          (StampPlace){.width = own.width, .height = own.height}, error))
                return false;
    return true;
}

bool tiled_scene_build(TiledScene *scene, LayerChoice choice, Error *error) {
    const TiledMap *map = scene->sprites.map;
    GridArea bounds = tiled_grid_bounds(map);
    if (!tiled_layers_check(map, choice, error) ||
        !frame_check_size((int64_t)fmin(bounds.width, INT_MAX), (int64_t)fmin(bounds.height, INT_MAX), error))
        return false;
    scene->size = (Size){(int)bounds.width, (int)bounds.height};
    for (int i = 0; i < map->layer_count; i++) {
        const TiledLayer *layer = &map->layers[i];
        if (!tiled_layers_is_drawn(map, choice, i))
            continue;
        LayerLayout layout = {scene, map, i, {layer->x - bounds.x, layer->y - bounds.y}};
        bool ok = layer->image != TILED_NONE     ? add_image(&layout, layer, error)
                  : layer->kind == LAYER_OBJECTS ? add_objects(&layout, layer, error)
                                                 : add_cells(&layout, layer, error);
        if (!ok)
            return FAIL_IN(error, "layer '%.80s'", layer->name);
    }
    return true;
}

void tiled_scene_free(TiledScene *scene) {
    tiled_sprites_free(&scene->sprites);
    free(scene->items);
}

typedef struct {
    Frame *out;
    const TiledScene *scene;
    int64_t milliseconds;
    int first_item, band_rows;
} SceneDrawing;

static void draw_band(void *context, int band) {
    const SceneDrawing *drawing = context;
    const TiledScene *scene = drawing->scene;
    int top = band * drawing->band_rows, bottom = min_int(top + drawing->band_rows, drawing->out->height);
    memset(frame_row(drawing->out, top), 0, frame_row_bytes(drawing->out) * (size_t)(bottom - top));
    for (int i = drawing->first_item; i < scene->item_count; i++) {
        const SceneItem *item = &scene->items[i];
        if (stamp_may_reach(item->place, top, bottom))
            stamp_draw(drawing->out, top, bottom,
                       tiled_sprites_at(&scene->sprites, item->sprite, drawing->milliseconds), item->place,
                       scene->sprites.map->layers[item->layer].tint);
    }
}

static bool draw_items(Frame *out, const TiledScene *scene, int first_item, int64_t milliseconds, Error *error) {
    if (!frame_shape(out, scene->size.width, scene->size.height, 4, error))
        return false;
    SceneDrawing drawing = {out, scene, milliseconds, first_item,
                            max_int(LEAST_BAND_ROWS, divide_up(out->height, MOST_BANDS))};
    pool_for(divide_up(out->height, drawing.band_rows), draw_band, &drawing);
    return true;
}

bool tiled_scene_draw(Frame *out, const TiledScene *scene, int64_t milliseconds, Error *error) {
    return draw_items(out, scene, 0, milliseconds, error);
}

bool tiled_scene_draw_upper(Frame *out, const TiledScene *scene, int64_t milliseconds, Error *error) {
    int first = 0;
    while (first < scene->item_count && scene->items[first].layer == scene->items[0].layer)
        first++;
    return draw_items(out, scene, first, milliseconds, error);
}
