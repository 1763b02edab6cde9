#include "image/chart/sheet.h"

#include "base/maths.h"
#include "base/pool.h"
#include "image/draw.h"
#include "image/resample.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SHEET_SIDE = 2048, SMALLEST_CELL = 128, GROUND_RGB = 0x26262b, LABEL_RGB = 0xe6e6e6 };

static int label_band(const Sheet *sheet) {
    return (LABEL_HEIGHT + 2) * sheet->label_scale;
}

static Sheet lay_out(Size grid, Size picture) {
    int times = max_int(1, SMALLEST_CELL * 3 / 2 / max_int(max_int(picture.width, picture.height), 1));
    Size room = {max_int(SHEET_SIDE / grid.width, SMALLEST_CELL * 3 / 2),
                 max_int(SHEET_SIDE / grid.height, SMALLEST_CELL * 3 / 2)};
    Size cell = resample_fit_size((Size){picture.width * times, picture.height * times}, room);
    return (Sheet){NULL, grid, cell, .gap = 8, .label_scale = cell.width >= SMALLEST_CELL ? 2 : 1};
}

Size sheet_size(Size grid, Size picture) {
    Sheet sheet = lay_out(grid, picture);
    return (Size){grid.width * (sheet.cell.width + sheet.gap) + sheet.gap,
                  grid.height * (sheet.cell.height + label_band(&sheet) + sheet.gap) + sheet.gap};
}

bool sheet_begin(Sheet *sheet, Frame *frame, Size grid, Size picture, Error *error) {
    *sheet = lay_out(grid, picture);
    sheet->frame = frame;
    Size size = sheet_size(grid, picture);
    if (!frame_shape(frame, size.width, size.height, 3, error))
        return false;
    draw_fill(frame, (Rect){0, 0, frame->width, frame->height}, color_rgb(GROUND_RGB));
    return true;
}

static void place_label(const Sheet *sheet, int x, int y, const char *label) {
    int room = sheet->cell.width / LABEL_ADVANCE;
    int scale = (int)strlen(label) * sheet->label_scale <= room ? sheet->label_scale : 1;
    char shown[SHEET_SIDE / LABEL_ADVANCE + 1];
    snprintf(shown, sizeof shown, "%.*s", room, label);
    draw_label(sheet->frame, x, y + 2 * sheet->label_scale, scale, shown, color_rgb(LABEL_RGB));
}

static bool resize(Frame *to, const Frame *picture, Size size, Error *error) {
    return resample(to, picture, size, picture->width < size.width ? RESAMPLE_AREA : RESAMPLE_SHARP, error);
}

static Size shape_in_cell(Size cell, Size picture) {
    return resample_same_shape(cell, picture) ? cell : resample_scale_into(picture, cell);
}

bool sheet_place(const Sheet *sheet, int index, const Frame *picture, const char *label, Error *error) {
    int x = sheet->gap + index % sheet->grid.width * (sheet->cell.width + sheet->gap);
    int y = sheet->gap + index / sheet->grid.width * (sheet->cell.height + label_band(sheet) + sheet->gap);
    Size size = shape_in_cell(sheet->cell, frame_size(picture));
    Frame sized = {0};
    bool ok = resize(&sized, picture, size, error);
    if (ok) {
        draw_frame_over(sheet->frame, &sized, x + (sheet->cell.width - size.width) / 2,
                        y + (sheet->cell.height - size.height) / 2);
        place_label(sheet, x, y + sheet->cell.height, label);
    }
    frame_free(&sized);
    return ok;
}

typedef struct {
    Sheet sheet;
    Frame small;
    uint64_t first_seed;
    SheetEffect *effect;
    void *context;
} Seeds;

static bool place_seed(void *context, int index, Error *error) {
    const Seeds *seeds = context;
    uint64_t seed = seeds->first_seed + (uint64_t)index;
    char label[32];
    snprintf(label, sizeof label, "seed %" PRIu64, seed);
    Frame cell = {0};
    bool ok = frame_copy(&cell, &seeds->small, error) && seeds->effect(seeds->context, seed, &cell, error) &&
              sheet_place(&seeds->sheet, index, &cell, label, error);
    frame_free(&cell);
    return ok;
}

bool sheet_of_seeds(Frame *frame, Size grid, const Frame *picture, uint64_t first_seed, SheetEffect *effect,
                    void *context, Error *error) {
    Seeds seeds = {.first_seed = first_seed, .effect = effect, .context = context};
    bool ok = sheet_begin(&seeds.sheet, frame, grid, (Size){picture->width, picture->height}, error) &&
              resize(&seeds.small, picture, seeds.sheet.cell, error) &&
              pool_try(grid.width * grid.height, place_seed, &seeds, error);
    frame_free(&seeds.small);
    return ok;
}
