#include "fx/tilemap/room.h"

#include "base/text.h"
#include "image/draw.h"

#include <string.h>

#define BLANKS " \t"

// Counted in characters, from 1.
static int column_of(const char *line, const char *at) {
    int column = 1;
    for (; line < at; line++)
        column += (*line & 0xc0) != 0x80;
    return column;
}

static bool find_tile(int16_t *tile, const char *name, const TileSet *set, Error *error) {
    *tile = (int16_t)tiles_find(set, name);
    return *tile >= 0 || (*name ? FAIL(error, "unknown tile '%.60s'", name)
                                : FAIL(error, "a cell is NAME or BLOCK,FLOOR, with no space at the comma"));
}

// Leaves *at where the fault is, if there is one. Spreadsheets put quotes round a cell that holds a comma.
static bool add_cell(Room *room, char **at, const TileSet *set, Error *error) {
    size_t length = strlen(*at);
    if (length > 2 && **at == '"' && (*at)[length - 1] == '"')
        (*at)++ [length - 1] = 0;
    Cell cell = {.floor = -1};
    char *comma = strchr(*at, ',');
    if (comma)
        *comma = 0;
    if (!find_tile(&cell.block, *at, set, error))
        return false;
    if (comma)
        *at = comma + 1;
    return (!comma || find_tile(&cell.floor, *at, set, error)) &&
           buffer_append(&room->cells, &cell, sizeof cell, error);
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
    return frame_check_size((int64_t)count * set->size.width, (int64_t)room->size.height * set->size.height, error);
}

bool room_parse(Room *room, char *text, const TileSet *set, Error *error) {
    int number = 1;
    for (char *line; (line = text_next_line(&text)); number++) {
        char *row = text_trim(line), *at = row;
        if (*row && !add_row(room, row, &at, set, error))
            return FAIL_IN(error, "line %d, column %d", number, column_of(line, at));
    }
    return room->size.height > 0 || FAIL(error, "empty input");
}

bool room_draw(Frame *out, const Room *room, const TileSet *set, Error *error) {
    if (!frame_shape(out, (int64_t)room->size.width * set->size.width, (int64_t)room->size.height * set->size.height, 4,
                     error))
        return false;
    memset(out->pixels, 0, frame_bytes(out));
    const Cell *cell = (const Cell *)room->cells.data;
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
