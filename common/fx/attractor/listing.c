#include "fx/attractor/listing.h"

#include "image/chart/sheet.h"

#include <inttypes.h>
#include <stdio.h>

enum { LINES_A_THREAD = 4 };

typedef struct {
    const Subjects *subjects;
    const AttractorParams *params;
    uint64_t seed;
    int first_item;
    Buffer lines[LINES_A_THREAD * POOL_MAX_THREADS];
} CodeList;

static bool write_line(void *context, int index, Error *error) {
    CodeList *list = context;
    Buffer *line = &list->lines[index];
    System system;
    line->size = 0;
    if (!subjects_find(list->subjects, list->params, list->seed, list->first_item + index, &system, error))
        return false;
    if (list->params->info)
        return picture_describe(&system, line, error) || subjects_blame(&system, error);
    char code[SYSTEM_CODE_SIZE];
    system_format(&system, code);
    return buffer_printf(line, error, "%s\n", code);
}

static bool print_lines(CodeList *list, int count, const EffectHost *host, Error *error) {
    if (!pool_try(count, write_line, list, error))
        return false;
    for (int i = 0; i < count; i++)
        if (!host->print(host, &list->lines[i], error))
            return false;
    return true;
}

bool listing_print(const Subjects *subjects, const AttractorParams *params, const EffectHost *host, Error *error) {
    CodeList list = {.subjects = subjects, .params = params, .seed = host->seed};
    int count = subjects_available(subjects, params, params->search);
    int most_at_once = LINES_A_THREAD * pool_threads();
    bool ok = true;
    while (ok && list.first_item < count) { // the first lines come in small lots, and so at once
        int at_once = min_int(clamp_int(list.first_item, 1, most_at_once), count - list.first_item);
        ok = print_lines(&list, at_once, host, error);
        list.first_item += at_once;
    }
    for (int i = 0; i < most_at_once; i++)
        buffer_free(&list.lines[i]);
    return ok;
}

typedef struct {
    const Subjects *subjects;
    const AttractorParams *params;
    uint64_t seed;
    Sheet sheet;
} AttractorSheet;

enum { CELL_LABEL_SIZE = SYSTEM_CODE_SIZE + 32 };

static void label_cell(const AttractorSheet *sheet, int item, const System *system, char label[CELL_LABEL_SIZE]) {
    char code[SYSTEM_CODE_SIZE];
    system_format(system, code);
    if (subjects_are_endless(sheet->subjects, sheet->params))
        snprintf(label, CELL_LABEL_SIZE, "%" PRIu64 " %s", subjects_seed(sheet->subjects, sheet->seed, item),
                 system->family->letter ? code : strchr(code, ':') + 1);
    else
        snprintf(label, CELL_LABEL_SIZE, "%s", code);
}

static bool draw_cell(void *context, int item, Error *error) {
    const AttractorSheet *sheet = context;
    System system;
    if (!subjects_find(sheet->subjects, sheet->params, sheet->seed, item, &system, error))
        return false;
    if (!attractor_check_depth(sheet->params, &system, error))
        return false;
    char label[CELL_LABEL_SIZE];
    label_cell(sheet, item, &system, label);
    Ramp ramp = attractor_ramp(sheet->params, &system);
    AttractorPicture picture = attractor_picture(sheet->params, false);
    picture.size = sheet->sheet.cell;
    picture.ramp = &ramp;
    Frame cell = {0};
    bool ok;
    if (picture_draw(&picture, &system, NULL, (OutputPixels){&cell}, error))
        ok = sheet_place(&sheet->sheet, item, &cell, label, error);
    else
        ok = subjects_blame(&system, error);
    frame_free(&cell);
    return ok;
}

bool listing_draw(const Subjects *subjects, const AttractorParams *params, uint64_t seed, Frame *out, Error *error) {
    AttractorSheet sheet = {subjects, params, seed};
    if (!sheet_begin(&sheet.sheet, out, params->sheet, attractor_picture(params, false).size, error))
        return false;
    return pool_try(subjects_available(subjects, params, params->sheet.width * params->sheet.height), draw_cell, &sheet,
                    error);
}
