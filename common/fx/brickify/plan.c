#include "fx/brickify/plan.h"

#include "base/maths.h"
#include "image/draw.h"

#include <stdio.h>
#include <string.h>

enum { KEY_ENTRY_STUDS = 12 };

static const Color paper = {255, 255, 255, 255}, pen = {20, 20, 20, 255};

static void write_number(Frame *out, Rect cell, int number, Color color) {
    char text[16];
    int length = snprintf(text, sizeof text, "%d", number);
    int scale = max_int(1, cell.width / (max_int(length, 2) * LABEL_ADVANCE + 2));
    draw_label(out, cell.x + (cell.width - (length * LABEL_ADVANCE - 1) * scale) / 2,
               cell.y + (cell.height - (LABEL_HEIGHT - 2) * scale) / 2, scale, text, color);
}

// The number goes on a brick's top left stud.
static void draw_stud(Frame *out, Rect cell, Stud stud, const Palette *palette) {
    Color color = palette->colors[stud.color], marks = color_luma(color) > 120 ? pen : paper;
    int line = max_int(1, cell.width / PLAN_SMALLEST_SIDE);
    const Rect sides[] = {{cell.x, cell.y, line, cell.height},
                          {cell.x, cell.y, cell.width, line},
                          {cell.x + cell.width - line, cell.y, line, cell.height},
                          {cell.x, cell.y + cell.height - line, cell.width, line}};
    draw_fill(out, cell, color);
    for (int edge = 0; edge < 4; edge++)
        if (stud.edges >> edge & 1)
            draw_fill(out, sides[edge], color_luma(color) < 60 ? color_mix(color, paper, 0.5) : pen);
    if ((stud.edges & EDGE_LEFT) && (stud.edges & EDGE_TOP))
        write_number(out, cell, stud.color + 1, marks);
    else
        draw_fill(out,
                  (Rect){cell.x + cell.width / 2 - 2 * line, cell.y + cell.height / 2 - 2 * line, 4 * line, 4 * line},
                  color_mix(color, marks, 0.35));
}

static void draw_key_entry(Frame *out, Rect swatch, const Palette *palette, int color) {
    char hex[COLOR_TEXT_SIZE];
    int scale = swatch.width / (2 * LABEL_ADVANCE + 2);
    color_format(palette->colors[color], hex);
    draw_stud(out, swatch, (Stud){(int16_t)color, EDGE_KINDS - 1}, palette);
    draw_label(out, swatch.x + swatch.width * 5 / 4, swatch.y + swatch.height / 4, scale,
               *palette->names[color] ? palette->names[color] : hex, pen);
}

bool plan_draw(Frame *out, const Wall *wall, int side, Error *error) {
    bool used[PALETTE_MAX_COLORS] = {0};
    int colors = 0, across = max_int(wall->size.width, KEY_ENTRY_STUDS), key_columns = across / KEY_ENTRY_STUDS;
    for (const Stud *stud = wall->studs; stud < wall_stud(wall, 0, wall->size.height); stud++)
        if (stud->color != NO_BRICK && !used[stud->color]) {
            used[stud->color] = true;
            colors++;
        }
    int key_pitch = side * 5 / 4;
    if (!frame_shape(out, (int64_t)(across + 2) * side,
                     (int64_t)(wall->size.height + 3) * side + (int64_t)divide_up(colors, key_columns) * key_pitch, 3,
                     error))
        return false;
    draw_fill(out, (Rect){0, 0, out->width, out->height}, paper);
    for (int x = 1; x <= wall->size.width; x++)
        write_number(out, (Rect){x * side + side / 8, 0, side * 3 / 4, side}, x, pen);
    for (int y = 1; y <= wall->size.height; y++) {
        write_number(out, (Rect){side / 8, y * side, side * 3 / 4, side}, y, pen);
        for (int x = 1; x <= wall->size.width; x++)
            if (wall_stud(wall, x - 1, y - 1)->color != NO_BRICK)
                draw_stud(out, (Rect){x * side, y * side, side, side}, *wall_stud(wall, x - 1, y - 1), wall->palette);
    }
    for (int color = 0, entry = 0; color < wall->palette->count; entry += used[color++])
        if (used[color])
            draw_key_entry(out,
                           (Rect){(1 + entry % key_columns * KEY_ENTRY_STUDS) * side,
                                  (wall->size.height + 2) * side + entry / key_columns * key_pitch, side, side},
                           wall->palette, color);
    return true;
}
