#include "fx/brickify/parts.h"

#include "base/memory.h"
#include "base/table_field.h"

#include <string.h>

// How many of each shape there are in one colour.
typedef int ShapeCounts[WALL_SHAPES];

// The caller frees them.
static ShapeCounts *count_parts(const Wall *wall, Error *error) {
    ShapeCounts *counts = memory_zeroed((size_t)wall->palette->count, sizeof *counts, error);
    for (const Stud *stud = wall->studs; counts && stud < wall_stud(wall, 0, wall->size.height); stud++)
        if ((stud->edges & EDGE_LEFT) && (stud->edges & EDGE_TOP))
            counts[stud->color][stud->shape - 1]++;
    return counts;
}

static bool write_row(const Wall *wall, int frame, int color, Size size, int count, char gap, Buffer *out,
                      Error *error) {
    char hex[COLOR_TEXT_SIZE];
    color_format(wall->palette->colors[color], hex);
    return buffer_printf(out, error, "%d%c%d%c#%s%c", frame, gap, color + 1, gap, hex, gap) &&
           table_field_write(out, wall->palette->names[color], gap, error) &&
           buffer_printf(out, error, "%c%d%c%d%c%d\n", gap, size.height, gap, size.width, gap, count);
}

bool parts_write_table(const Wall *wall, int frame, char separator, Buffer *out, Error *error) {
    static const char *const columns[] = {"frame", "number", "color", "name", "width", "length", "count"};
    for (int i = 0; frame == 0 && i < COUNT_OF(columns); i++)
        if (!buffer_printf(out, error, "%s%c", columns[i], i + 1 < COUNT_OF(columns) ? separator : '\n'))
            return false;
    ShapeCounts *counts = count_parts(wall, error);
    bool ok = counts;
    for (int color = 0; ok && color < wall->palette->count; color++)
        for (int shape = 0; ok && shape < WALL_SHAPES; shape++)
            if (counts[color][shape] > 0)
                ok =
                    write_row(wall, frame, color, wall_shapes[shape].size, counts[color][shape], separator, out, error);
    free(counts);
    return ok;
}

// XML cannot hold control characters in any form.
static bool write_xml_text(Buffer *out, const char *text, Error *error) {
    bool ok = true;
    for (; ok && *text; text++) {
        if (strchr("&<>\"'", *text))
            ok = buffer_printf(out, error, "&#%d;", *text);
        else if ((unsigned char)*text >= ' ')
            ok = buffer_append(out, text, 1, error);
    }
    return ok;
}

static bool write_item(int part, int color_number, int count, const char *name, Buffer *out, Error *error) {
    return buffer_printf(
               out, error,
               "  <ITEM><ITEMTYPE>P</ITEMTYPE><ITEMID>%d</ITEMID><COLOR>%d</COLOR><MINQTY>%d</MINQTY><REMARKS>", part,
               color_number, count) &&
           write_xml_text(out, name, error) && buffer_printf(out, error, "</REMARKS></ITEM>\n");
}

// Two entries of a palette may be one colour of brick, and a list may name a part only once.
static void merge_same_numbers(ShapeCounts *counts, const int *numbers, int colors) {
    for (int color = 0; color < colors; color++) {
        int first = 0;
        while (numbers[first] != numbers[color])
            first++;
        for (int shape = 0; first < color && shape < WALL_SHAPES; shape++) {
            counts[first][shape] += counts[color][shape];
            counts[color][shape] = 0;
        }
    }
}

bool parts_write_wanted_list(const Wall *wall, const int *numbers, PieceKind kind, Buffer *out, Error *error) {
    ShapeCounts *counts = count_parts(wall, error);
    if (!counts)
        return false;
    merge_same_numbers(counts, numbers, wall->palette->count);
    bool ok = buffer_printf(out, error, "<INVENTORY>\n");
    for (int color = 0; ok && color < wall->palette->count; color++) {
        for (int shape = 0; ok && shape < WALL_SHAPES; shape++) {
            int part = kind == PIECES_PLATES ? wall_shapes[shape].plate : wall_shapes[shape].brick;
            if (counts[color][shape] > 0)
                ok = write_item(part, numbers[color], counts[color][shape], wall->palette->names[color], out, error);
        }
    }
    free(counts);
    return ok && buffer_printf(out, error, "</INVENTORY>\n");
}
