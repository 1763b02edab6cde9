#include "fx/tilemap/tiles.h"

#include "base/array.h"
#include "base/maths.h"
#include "image/draw.h"
#include "image/resample.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

int tiles_find(const TileSet *set, const char *name) {
    int similar = -1, yielding = -1;
    for (int i = set->count - 1; i >= 0; i--) {
        if (strcasecmp(tiles_at(set, i)->name, name) != 0)
            continue;
        if (tiles_at(set, i)->yields)
            yielding = i;
        else if (strcmp(tiles_at(set, i)->name, name) == 0)
            return i;
        else if (similar < 0)
            similar = i;
    }
    return similar < 0 ? yielding : similar;
}

int tiles_find_sign(const TileSet *set, const char *sign) {
    for (int i = set->sign_count - 1; i >= 0; i--)
        if (strcmp(set->signs[i].text, sign) == 0)
            return set->signs[i].tile;
    int index = tiles_find(set, sign);
    return index >= 0 && strcmp(tiles_at(set, index)->name, sign) == 0 ? index : -1;
}

Tile *tiles_define(TileSet *set, const char *name, Error *error) {
    int index = tiles_find(set, name);
    if (index >= 0 && !tiles_at(set, index)->yields && strcmp(tiles_at(set, index)->name, name) == 0)
        return tiles_at(set, index);
    Tile tile = {.builtin = -1};
    if (snprintf(tile.name, sizeof tile.name, "%s", name) >= TILE_NAME_SIZE || strpbrk(name, ", \t")) {
        error_set(error, ERROR_FAILURE, "a tile's name has at most %d bytes, and no space or comma",
                  TILE_NAME_SIZE - 1);
        return NULL;
    }
    if (set->count == set->most_tiles) {
        error_set(error, ERROR_FAILURE, "more than the limit of %d tiles", MOST_TILES);
        return NULL;
    }
    Tile *added = ARRAY_PUSH(set->tiles, set->count, error);
    if (added)
        *added = tile;
    return added;
}

bool tiles_begin(TileSet *set, Error *error) {
    set->most_tiles = MOST_TILES;
    for (int i = 0; tile_art[i].name; i++) {
        const char *const names[] = {tile_art[i].name, tile_art[i].sign};
        for (int n = 0; n < 2 && names[n]; n++) {
            Tile *tile = tiles_define(set, names[n], error);
            if (!tile)
                return false;
            tile->builtin = i;
            tile->shape = tile_art[i].shape;
            tile->yields = tile_art[i].yields;
            set->most_tiles += tile->yields;
        }
    }
    return true;
}

static bool draw_builtin(Frame *picture, const TileArt *art, Size size, Error *error) {
    static const Color keys[] = {{0, 0, 0, 255}, {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}};
    Frame drawn = {0};
    if (!frame_shape(&drawn, BUILTIN_TILE_SIDE, BUILTIN_TILE_SIDE, 4, error))
        return false;
    for (int y = 0; y < BUILTIN_TILE_SIDE; y++) {
        for (int x = 0; x < BUILTIN_TILE_SIDE; x++) {
            const char *key = art->rows[y] ? strchr(ART_KEYS, art->rows[y][x]) : NULL;
            frame_set(&drawn, x, y, key ? keys[key - ART_KEYS] : (Color){0});
        }
    }
    bool ok = resample(picture, &drawn, size, RESAMPLE_AREA, error);
    frame_free(&drawn);
    return ok;
}

static bool cut_from_sheet(Tile *tile, const Frame *sheet, Size size, Error *error) {
    if (!sheet)
        return FAIL_BECAUSE(error, CAUSE_NO_SHEET, "'%s' needs a sheet", tile->name);
    int columns = sheet->width / size.width, rows = sheet->height / size.height;
    if (tile->cell.width >= columns || tile->cell.height >= rows)
        return FAIL(error, "'%s' lies outside the sheet's %d columns and %d rows, which count from 0", tile->name,
                    columns, rows);
    if (!frame_shape(&tile->picture, size.width, size.height, 4, error))
        return false;
    draw_fill(&tile->picture, (Rect){0, 0, size.width, size.height}, (Color){0});
    draw_frame_over(&tile->picture, sheet, -tile->cell.width * size.width, -tile->cell.height * size.height);
    return true;
}

static Skin own_skin(const Tile *tile) {
    static const uint32_t unchanged[] = {0, 0xff0000, 0x00ff00, 0x0000ff};
    const uint32_t *rgb = tile->builtin >= 0 ? tile_art[tile->builtin].skin : unchanged;
    return (Skin){color_rgb(rgb[0]), color_rgb(rgb[1]), color_rgb(rgb[2]), color_rgb(rgb[3])};
}

// Leaves an opaque tile's shape to depend on its cell.
static TileShape shape_by_alpha(const Frame *picture) {
    int least = 255, most = 0;
    for (size_t i = 3; i < frame_bytes(picture); i += 4) {
        least = min_int(least, picture->pixels[i]);
        most = max_int(most, picture->pixels[i]);
    }
    return most == 0 ? SHAPE_NOTHING : least < 255 ? SHAPE_SPRITE : SHAPE_UNSTATED;
}

bool tiles_cut(TileSet *set, const Frame *sheet, Error *error) {
    if (set->size.width == 0)
        set->size = (Size){BUILTIN_TILE_SIDE, BUILTIN_TILE_SIDE};
    for (Tile *tile = set->tiles; tile < set->tiles + set->count; tile++) {
        ColorMatrix matrix = color_matrix_skin(tile->has_skin  ? tile->skin
                                               : set->has_skin ? set->skin
                                                               : own_skin(tile));
        if (!(tile->builtin >= 0 ? draw_builtin(&tile->picture, &tile_art[tile->builtin], set->size, error)
                                 : cut_from_sheet(tile, sheet, set->size, error)) ||
            !color_matrix_apply(&matrix, &tile->picture, error))
            return FAIL_IN(error, "line %d", tile->line);
        if (tile->shape == SHAPE_UNSTATED)
            tile->shape = shape_by_alpha(&tile->picture);
    }
    return true;
}

void tiles_free(TileSet *set) {
    for (int i = 0; i < set->count; i++)
        frame_free(&tiles_at(set, i)->picture);
    free(set->tiles);
    free(set->signs);
    free(set->sheet_path);
}
