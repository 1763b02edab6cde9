#include "fx/tilemap/room_cells.h"

#include "base/array.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define BLANKS " \t"

// What roguelikes mean by signs that are no built-in tile's.
static const char *const usual_signs[][2] = {{"+", "door"}, {"<", "ladder"}, {">", "ladder"}, {"'", "floor"}};

typedef struct {
    const TileSet *set;
    int width;      // of a cell, in characters
    bool is_parted; // blanks lie between the cells
    int16_t empty;
} CellFormat;

static const char *skip_characters(const char *text, int count) {
    for (; count > 0 && *text; count--)
        for (text++; (*text & 0xc0) == 0x80;)
            text++;
    return text;
}

// Blanks part the cells if every word is one cell, and some gap between two cannot be a run of empty cells.
static bool has_parted_cells(char *const *rows, int count, int width) {
    bool has_odd_gap = false;
    for (int i = 0; i < count; i++) {
        for (const char *at = rows[i] + strspn(rows[i], BLANKS); *at;) {
            const char *end = at + strcspn(at, BLANKS);
            if (room_column_of(at, end) - 1 != width)
                return false;
            at = end + strspn(end, BLANKS);
            has_odd_gap |= (at - end) % width != 0;
        }
    }
    return has_odd_gap;
}

// -1 if the sign is unknown.
static int16_t find_sign(const CellFormat *format, const char *start, const char *end) {
    char sign[SIGN_SIZE];
    if (snprintf(sign, sizeof sign, "%.*s", (int)(end - start), start) >= SIGN_SIZE)
        return -1;
    if (!sign[strspn(sign, " ")])
        return format->empty;
    int tile = tiles_find_sign(format->set, sign);
    for (int i = 0; tile < 0 && i < COUNT_OF(usual_signs); i++)
        if (strcmp(sign, usual_signs[i][0]) == 0)
            tile = tiles_find(format->set, usual_signs[i][1]);
    return (int16_t)tile;
}

// Dots that name no tile stand for none.
static bool find_half(const CellFormat *format, const char *start, const char *end, int16_t *tile) {
    *tile = find_sign(format, start, end);
    if (*tile < 0 && start + strspn(start, ".") >= end)
        *tile = format->empty;
    return *tile >= 0;
}

static bool read_cell(const CellFormat *format, const char *start, const char *end, Cell *cell, Error *error) {
    *cell = (Cell){find_sign(format, start, end), -1};
    if (cell->block >= 0)
        return true;
    if (memchr(start, '\t', (size_t)(end - start)))
        return FAIL(error, "a tab has no one width; use spaces");
    if (room_column_of(start, end) - 1 < format->width)
        return FAIL(error, "the last cell has fewer than %d characters", format->width);
    if (format->width % 2 != 0)
        return FAIL_BECAUSE(error, CAUSE_UNKNOWN_SIGN, "unknown tile '%.*s'", (int)(end - start), start);
    const char *middle = skip_characters(start, format->width / 2);
    if (!find_half(format, start, middle, &cell->block))
        return FAIL_BECAUSE(error, CAUSE_UNKNOWN_SIGN, "unknown block '%.*s'", (int)(middle - start), start);
    if (!find_half(format, middle, end, &cell->floor))
        return FAIL_BECAUSE(error, CAUSE_UNKNOWN_SIGN, "unknown floor '%.*s'", (int)(end - middle), middle);
    return true;
}

// Counts a row's cells, and reads them too unless `cells` is NULL.
static bool read_row(const CellFormat *format, const char *row, Cell *cells, int *count, Error *error) {
    *count = 0;
    for (const char *at = row; *at; ++*count) {
        at += format->is_parted ? strspn(at, BLANKS) : 0;
        const char *end = skip_characters(at, format->width);
        if (cells && !read_cell(format, at, end, &cells[*count], error))
            return FAIL_IN(error, "column %d", room_column_of(row, at));
        at = end;
    }
    return true;
}

// A sign has no way to name a floor, so a sprite takes that of a cell beside it.
static void stand_sprites(Room *room, const TileSet *set, bool is_upright) {
    Cell *cells = room->cells;
    int count = room->cell_count;
    for (int i = 0; i < count; i++) {
        TileShape shape = tiles_at(set, cells[i].block)->shape;
        if (cells[i].floor >= 0 || (shape != SHAPE_SPRITE && shape != SHAPE_LAMP))
            continue;
        int column = i % room->size.width;
        int beside[] = {column > 0 ? i - 1 : -1, column + 1 < room->size.width ? i + 1 : -1, i - room->size.width,
                        i + room->size.width};
        for (int side = 0; side < COUNT_OF(beside) && cells[i].floor < 0; side++) {
            if (beside[side] < 0 || beside[side] >= count)
                continue;
            Cell other = cells[beside[side]];
            int16_t ground = other.floor >= 0 ? other.floor : other.block;
            TileShape under = room_block_shape((Cell){ground, -1}, set);
            if (under == SHAPE_FLOOR || (is_upright && under == SHAPE_BLOCK))
                cells[i].floor = ground;
        }
        if (cells[i].floor < 0)
            cells[i].floor = (int16_t)tiles_find(set, ".");
    }
}

// Rows [first, end) are the room.
static bool read_rows(Room *room, char *const *rows, int first, int end, const CellFormat *format, Error *error) {
    int count;
    Size size = {0, end - first};
    for (int i = first; i < end; i++) {
        read_row(format, rows[i], NULL, &count, error);
        size.width = max_int(size.width, count);
    }
    if (!room_check_size(size, format->set, error) || !room_fill(room, size, (Cell){format->empty, -1}, error))
        return false;
    for (int i = first; i < end; i++) {
        Cell *cells = room->cells + (size_t)(i - first) * (size_t)room->size.width;
        if (!read_row(format, rows[i], cells, &count, error)) {
            Error fault = *error;
            return FAIL_BECAUSE(error, fault.cause, "line %d, %.200s", i + 1, fault.text);
        }
    }

    return true;
}

bool room_cells_parse(Room *room, char *text, int width, bool is_upright, const TileSet *set, Error *error) {
    char **rows = NULL;
    int count = 0, first = -1, end = 0;
    for (char *line; (line = text_next_line(&text));) {
        char **row = ARRAY_PUSH(rows, count, error);
        if (!row) {
            free(rows);
            return false;
        }
        *row = line;
        if (!*text_trim(line)) {
            *line = 0;
            continue;
        }
        first = first < 0 ? count - 1 : first;
        end = count;
    }
    CellFormat format = {set, width, has_parted_cells(rows, count, width), (int16_t)tiles_find(set, TILE_NOTHING)};
    bool ok = first < 0 ? FAIL(error, "empty input") : read_rows(room, rows, first, end, &format, error);
    if (ok)
        stand_sprites(room, set, is_upright);
    free(rows);
    return ok;
}
