#include "fx/tilemap/legend.h"

#include "base/array.h"
#include "base/inifile.h"
#include "base/text.h"
#include "image/color/skins.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

enum { VALUE_SIZE = 256, LARGEST_TILE_SIDE = 1024 };

bool legend_parse_skin(Skin *skin, const char *text, Error *error) {
    int builtin = text_find_name(skin_names, text);
    if (builtin >= 0) {
        *skin = skin_builtin(builtin);
        return true;
    }
    char copy[VALUE_SIZE], *cursor = copy;
    bool ok = snprintf(copy, sizeof copy, "%s", text) < VALUE_SIZE;
    Color *const keys[] = {&skin->black, &skin->red, &skin->green, &skin->blue};
    for (int i = 0; ok && i < 4; i++) {
        const char *word = text_next_word(&cursor, ", \t");
        ok = word && color_parse(word, keys[i]);
    }
    return (ok && !text_next_word(&cursor, ", \t")) ||
           FAIL_USAGE(error, "a skin is four colours or the name of one of cmxskin's, not '%.80s'", text);
}

// Two whole numbers from `least` to `most`.
static bool parse_pair(const char *text, const char *separators, int least, int most, Size *pair) {
    char copy[VALUE_SIZE], *cursor = copy;
    double numbers[2];
    snprintf(copy, sizeof copy, "%s", text);
    for (int i = 0; i < 2; i++) {
        const char *word = text_next_word(&cursor, separators);
        if (!word || !text_to_number(word, &numbers[i]) || numbers[i] != floor(numbers[i]) || numbers[i] < least ||
            numbers[i] > most)
            return false;
    }
    *pair = (Size){(int)numbers[0], (int)numbers[1]};
    return !text_next_word(&cursor, separators);
}

static bool take_room_entry(TileSet *set, const IniEntry *entry, Error *error) {
    if (text_same_name(entry->key, "tile"))
        return parse_pair(entry->value, "xX ", 1, LARGEST_TILE_SIDE, &set->size) ||
               FAIL(error, "tile takes WxH, each from 1 to %d", LARGEST_TILE_SIDE);
    if (text_same_name(entry->key, "skin")) {
        set->has_skin = true;
        return legend_parse_skin(&set->skin, entry->value, error);
    }
    if (text_same_name(entry->key, "tileset")) {
        free(set->sheet_path);
        set->sheet_path = strdup(entry->value);
        if (!set->sheet_path)
            return FAIL(error, "out of memory");
        return true;
    }
    if (!text_same_name(entry->key, "version"))
        return FAIL(error, "unknown key '%.80s'; [room] takes tileset, tile, skin and version", entry->key);
    double version;
    return (text_to_number(entry->value, &version) && version == LEGEND_VERSION) ||
           FAIL(error, "this program reads legends of version %d", LEGEND_VERSION);
}

// A tile is a cell of the sheet, or another name for a tile that is already known.
static bool take_tile(TileSet *set, const IniEntry *entry, Error *error) {
    Tile model = {.builtin = -1, .shape = SHAPE_UNSTATED};
    int other = tiles_find(set, entry->value);
    if (other >= 0)
        model = *tiles_at(set, other);
    else if (!parse_pair(entry->value, ", \t", 0, FRAME_MAX_SIDE, &model.cell))
        return FAIL(error, "%.80s takes COLUMN,ROW or another tile's name, not '%.80s'", entry->key, entry->value);
    Tile *tile = tiles_define(set, entry->key, error);
    if (!tile)
        return false;
    tile->line = entry->line;
    tile->builtin = model.builtin;
    tile->cell = model.cell;
    tile->shape = model.shape;
    return true;
}

static Tile *find_named(const TileSet *set, const IniEntry *entry, Error *error) {
    int index = tiles_find(set, entry->key);
    if (index < 0)
        error_set(error, ERROR_FAILURE, "unknown tile '%.80s'; [tiles] must come first", entry->key);
    return index < 0 ? NULL : tiles_at(set, index);
}

// A built-in tile's sign shares its name's skin and shape.
static bool is_same_tile(const Tile *a, const Tile *b) {
    return a == b || (a->line == 0 && b->line == 0 && a->builtin == b->builtin);
}

static bool take_skin(TileSet *set, const IniEntry *entry, Error *error) {
    const Tile *named = find_named(set, entry, error);
    Skin skin;
    if (!named || !legend_parse_skin(&skin, entry->value, error))
        return false;
    for (Tile *tile = set->tiles; tile < set->tiles + set->count; tile++) {
        if (is_same_tile(tile, named)) {
            tile->has_skin = true;
            tile->skin = skin;
        }
    }
    return true;
}

static bool take_shape(TileSet *set, const IniEntry *entry, Error *error) {
    const Tile *named = find_named(set, entry, error);
    if (!named)
        return false;
    int shape = text_find_name(tile_shape_names, entry->value);
    if (shape < 0) {
        char names[VALUE_SIZE];
        text_join(names, sizeof names, tile_shape_names, ", ");
        return FAIL(error, "a shape is one of %s, not '%.80s'", names, entry->value);
    }
    for (Tile *tile = set->tiles; tile < set->tiles + set->count; tile++)
        if (is_same_tile(tile, named))
            tile->shape = (TileShape)shape;
    return true;
}

// The signs are the value, not the key, because only a value can be quoted and so hold any character.
static bool take_signs(TileSet *set, const IniEntry *entry, Error *error) {
    const Tile *named = find_named(set, entry, error);
    if (!named)
        return false;
    const char *at = entry->value + strspn(entry->value, BLANKS);
    if (!*at)
        return FAIL(error, "%.80s has no signs; put quotes round those that start with # or ;", entry->key);
    for (size_t length; *at; at += length + strspn(at + length, BLANKS)) {
        length = strcspn(at, BLANKS);
        if (length >= SIGN_SIZE || set->sign_count == MOST_TILES)
            return FAIL(error, "the limit is %d signs of %d characters", MOST_TILES, LONGEST_SIGN);
        TileSign *sign = ARRAY_PUSH(set->signs, set->sign_count, error);
        if (!sign)
            return false;
        memcpy(sign->text, at, length);
        sign->tile = (int)(named - set->tiles);
    }
    return true;
}

static bool take_entry(void *context, const IniEntry *entry, Error *error) {
    static const char *const sections[] = {"room", "tiles", "skins", "shapes", "signs", NULL};
    static bool (*const takers[])(TileSet *, const IniEntry *, Error *) = {take_room_entry, take_tile, take_skin,
                                                                           take_shape, take_signs};
    int section = text_find_name(sections, entry->section);
    if (section < 0)
        return FAIL(error, "expected [room], [tiles], [skins], [shapes] or [signs]");
    if (!entry->key)
        return true;
    if (!entry->value)
        return FAIL(error, "%.80s needs '= value'", entry->key);
    return takers[section](context, entry, error);
}

bool legend_parse(TileSet *set, char *text, Error *error) {
    bool ok = inifile_parse(text, take_entry, set, error);
    if (!ok)
        error->kind = ERROR_FAILURE;
    return ok;
}
