#include "fx/tilemap/room.h"

#include "base/array.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "image/draw.h"

#include <string.h>

#define BLANKS " \t"

enum { SPRITE_RELIEF = 70, MOST_CELLS = 2000000000 };

TileShape room_block_shape(Cell cell, const TileSet *set) {
    TileShape shape = tiles_at(set, cell.block)->shape;
    return shape != SHAPE_UNSTATED ? shape : cell.floor >= 0 ? SHAPE_BLOCK : SHAPE_FLOOR;
}

TileShape room_floor_shape(Cell cell, const TileSet *set) {
    return cell.floor < 0 ? SHAPE_NOTHING : room_block_shape((Cell){cell.floor, -1}, set);
}

int room_column_of(const char *line, const char *at) {
    int column = 1;
    for (; line < at; line++)
        column += (*line & 0xc0) != 0x80;
    return column;
}

bool room_check_size(Size size, const TileSet *set, Error *error) {
    if (!frame_check_size((int64_t)size.width * set->size.width, (int64_t)size.height * set->size.height, error))
        return false;
    if (size_area(size) > MOST_CELLS)
        return FAIL(error, "more than the limit of %d cells", MOST_CELLS);
    return true;
}

bool room_fill(Room *room, Size size, Cell cell, Error *error) {
    *room = (Room){size, memory_array((size_t)size_area(size), sizeof(Cell), error), size.width * size.height};
    if (!room->cells)
        return false;
    for (int i = 0; i < room->cell_count; i++)
        room->cells[i] = cell;
    return true;
}

static bool find_tile(int16_t *tile, const char *name, const TileSet *set, Error *error) {
    *tile = (int16_t)tiles_find(set, name);
    if (*tile >= 0)
        return true;
    if (!*name)
        return FAIL(error, "a cell is NAME or BLOCK,FLOOR, with no space at the comma");
    bool is_run_of_signs = name[1] && strpbrk(name, "#.");
    return FAIL_BECAUSE(error, is_run_of_signs ? CAUSE_UNPARTED_CELLS : CAUSE_OTHER, "unknown tile '%.60s'", name);
}

// Leaves *at where the fault is, if there is one. Spreadsheets put quotes round a cell that holds a comma.
static bool add_cell(Room *room, char **at, const TileSet *set, Error *error) {
    size_t length = strlen(*at);
    if (length > 2 && **at == '"' && (*at)[length - 1] == '"') {
        (*at)[length - 1] = 0;
        ++*at;
    }
    Cell cell = {.floor = -1};
    char *comma = strchr(*at, ',');
    if (comma)
        *comma = 0;
    if (!find_tile(&cell.block, *at, set, error))
        return false;
    if (comma) {
        *at = comma + 1;
        if (!find_tile(&cell.floor, *at, set, error))
            return false;
    }
    Cell *added = ARRAY_PUSH(room->cells, room->cell_count, error);
    if (added)
        *added = cell;
    return added != NULL;
}

static bool add_row(Room *room, char *line, char **at, const TileSet *set, Error *error) {
    int count = 0;
    for (char *cursor = line, *word; (word = text_next_word(&cursor, BLANKS)); count++) {
        *at = word;
        if (room->size.height > 0 && count == room->size.width)
            return FAIL(error, "the row has more than the %d cells of the first", room->size.width);
        if (!add_cell(room, at, set, error))
            return false;
        *at += strlen(*at);
    }
    if (room->size.height > 0 && count < room->size.width)
        return FAIL(error, "the row has %d cells, but the first has %d", count, room->size.width);
    room->size = (Size){count, room->size.height + 1};
    return room_check_size(room->size, set, error);
}

bool room_parse(Room *room, char *text, const TileSet *set, Error *error) {
    int number = 1;
    for (char *line; (line = text_next_line(&text)); number++) {
        char *row = text_trim(line), *at = row;
        if (*row && !add_row(room, row, &at, set, error))
            return FAIL_IN(error, "line %d, column %d", number, room_column_of(line, at));
    }
    return room->size.height > 0 || FAIL(error, "empty input");
}

static bool shape_clear(Frame *out, const Room *room, const TileSet *set, Error *error) {
    if (!frame_shape(out, (int64_t)room->size.width * set->size.width, (int64_t)room->size.height * set->size.height, 4,
                     error))
        return false;
    memset(out->pixels, 0, frame_bytes(out));
    return true;
}

bool room_draw(Frame *out, const Room *room, const TileSet *set, Error *error) {
    if (!shape_clear(out, room, set, error))
        return false;
    const Cell *cell = room->cells;
    for (int y = 0; y < out->height; y += set->size.height) {
        for (int x = 0; x < out->width; x += set->size.width, cell++) {
            if (cell->floor >= 0)
                draw_frame_over(out, &tiles_at(set, cell->floor)->picture, x, y);
            draw_frame_over(out, &tiles_at(set, cell->block)->picture, x, y);
        }
    }
    frame_drop_unused_alpha(out);
    return true;
}

static bool is_raised(TileShape shape) {
    return shape == SHAPE_BLOCK || shape == SHAPE_LEDGE || shape == SHAPE_BULB;
}

static const Tile *lowest_tile(Cell cell, const TileSet *set) {
    return tiles_at(set, cell.floor >= 0 ? cell.floor : cell.block);
}

// A tower that is mostly of one kind of block has that for its wall. NULL if it has none.
static const Tile *wall_of(const Room *room, const TileSet *set) {
    const Cell *cells = room->cells;
    const Tile *leader = lowest_tile(cells[0], set);
    size_t count = (size_t)room->cell_count, lead = 0, share = 0;
    // Boyer and Moore's majority vote.
    for (size_t i = 0; i < count; i++) {
        if (lead == 0)
            leader = lowest_tile(cells[i], set);
        lead = tiles_look_alike(lowest_tile(cells[i], set), leader) ? lead + 1 : lead - 1;
    }
    for (size_t i = 0; i < count; i++)
        share += tiles_look_alike(lowest_tile(cells[i], set), leader);
    return 2 * share > count ? leader : NULL;
}

static void raise_tile(Frame *out, int x, int y, const Tile *tile, TileShape shape, const Tile *wall) {
    bool is_ledge = is_raised(shape) && !(wall && tiles_look_alike(tile, wall));
    int height = is_ledge ? 255 : shape == SHAPE_SPRITE || shape == SHAPE_LAMP ? SPRITE_RELIEF : 0;
    for (int row = 0; height > 0 && row < tile->picture.height; row++) {
        for (int column = 0; column < tile->picture.width; column++) {
            uint8_t *level = &frame_pixel(out, x + column, y + row)[3];
            if (frame_get(&tile->picture, column, row).a > 127)
                *level = (uint8_t)max_int(*level, height);
        }
    }
}

bool room_draw_relief(Frame *out, const Room *room, const TileSet *set, Error *error) {
    if (!shape_clear(out, room, set, error))
        return false;
    const Tile *wall = wall_of(room, set);
    const Cell *cell = room->cells;
    for (int y = 0; y < out->height; y += set->size.height) {
        for (int x = 0; x < out->width; x += set->size.width, cell++) {
            if (cell->floor >= 0)
                raise_tile(out, x, y, tiles_at(set, cell->floor), room_floor_shape(*cell, set), wall);
            raise_tile(out, x, y, tiles_at(set, cell->block), room_block_shape(*cell, set), wall);
        }
    }
    return true;
}
