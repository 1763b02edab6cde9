#include "fx/halftone/sheet.h"

#include "base/maths.h"

#include <string.h>

// The margin as a share of the shorter side, and a mark's measures as shares of the margin.
static const double MARGIN = 0.06, MARK_ARM = 0.3, MARK_RING = 0.17, MARK_STROKE = 0.016;

enum { MARKS = 4 };

PrintSheet print_sheet(Size size, bool has_marks) {
    return (PrintSheet){size, has_marks ? (int)(MARGIN * min_int(size.width, size.height)) : 0};
}

// Each mark has a square of the margin to itself, in the middle of a side.
static Rect mark_square(PrintSheet sheet, int mark) {
    int right = sheet.size.width - sheet.margin, bottom = sheet.size.height - sheet.margin;
    const int corners[MARKS][2] = {{right / 2, 0}, {right / 2, bottom}, {0, bottom / 2}, {right, bottom / 2}};
    return (Rect){corners[mark][0], corners[mark][1], sheet.margin, sheet.margin};
}

// A cross through a ring, at a pixel of its square.
static float mark_cover(int side, int x, int y) {
    double across = fabs(x + 0.5 - side / 2.0), down = fabs(y + 0.5 - side / 2.0);
    double from_cross = fmax(fmin(across, down), fmax(across, down) - MARK_ARM * side);
    double from_ring = fabs(hypot(across, down) - MARK_RING * side);
    return (float)clamp(fmax(1, MARK_STROKE * side) / 2 + 0.5 - fmin(from_cross, from_ring), 0, 1);
}

static Color all_inks_at(const Press *press, float cover) {
    uint8_t levels[3];
    for (int c = 0; c < 3; c++) {
        float light = press->model.paper[c];
        for (int ink = 0; ink < press->model.count; ink++)
            light *= 1 - cover * press->model.absorption[ink][c];
        levels[c] = press->encoding[lrintf(light * ENCODING_STEPS)];
    }
    return (Color){levels[0], levels[1], levels[2], 255};
}

bool print_sheet_mount_proof(PrintSheet sheet, const Press *press, Frame *proof, Error *error) {
    Frame whole = {0};
    if (sheet.margin == 0)
        return true;
    if (!frame_shape(&whole, sheet.size.width, sheet.size.height, proof->channels, error))
        return false;
    Color paper = all_inks_at(press, 0);
    for (int x = 0; x < whole.width; x++)
        frame_set(&whole, x, 0, paper);
    for (int y = 1; y < whole.height; y++)
        memcpy(frame_row(&whole, y), whole.pixels, frame_row_bytes(&whole));
    for (int y = 0; y < proof->height; y++)
        memcpy(frame_pixel(&whole, sheet.margin, sheet.margin + y), frame_row(proof, y), frame_row_bytes(proof));
    for (int mark = 0; mark < MARKS; mark++) {
        Rect square = mark_square(sheet, mark);
        for (int y = 0; y < square.height; y++)
            for (int x = 0; x < square.width; x++)
                frame_set(&whole, square.x + x, square.y + y, all_inks_at(press, mark_cover(sheet.margin, x, y)));
    }
    frame_swap(proof, &whole);
    frame_free(&whole);
    return true;
}

void print_sheet_mount_plate(PrintSheet sheet, const uint8_t *plate, uint8_t *whole) {
    Size inside = print_sheet_inside(sheet);
    ptrdiff_t stride = sheet.size.width;
    memset(whole, 255, (size_t)size_area(sheet.size));
    for (ptrdiff_t y = 0; y < inside.height; y++)
        memcpy(whole + (sheet.margin + y) * stride + sheet.margin, plate + y * inside.width, (size_t)inside.width);
    for (int mark = 0; mark < MARKS; mark++) {
        Rect square = mark_square(sheet, mark);
        for (int y = 0; y < square.height; y++)
            for (int x = 0; x < square.width; x++)
                whole[(square.y + y) * stride + square.x + x] = to_byte(255 * (1 - mark_cover(sheet.margin, x, y)));
    }
}
