#include "fx/spritesheet/effect.h"

#include "base/text.h"
#include "engine/stage_job.h"
#include "fx/spritesheet/pack.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    int columns, padding;
    bool trim;
    const char *atlas;
    Size cut;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"columns", AT(columns), "N", "frames in a row (default: about as many as rows)", .min = 1, .max = FRAME_MAX_SIDE,
     .fixed = true, .unit = UNIT_COUNT},
    {"padding", AT(padding), "PIXELS", "between frames", .initial = "0", .max = 1000, .fixed = true,
     .unit = UNIT_PIXELS},
    {"trim", AT(trim), NULL, "leave out the clear border that all frames share"},
    {"atlas", AT(atlas), "FILE", "also write where the frames are, as Aseprite's JSON", .unsaved = true},
    {"cut", AT(cut), "WxH", "cut a sheet into frames of this size", .min = 1, .max = FRAME_MAX_SIDE,
     .excludes = "columns trim atlas", .unit = UNIT_PIXELS},
    {0},
};

static bool open_effect(EffectSetup *setup, Error *error) {
    const Params *params = setup->params;
    setup->plan.clip = (ClipPlan){.sets_length = params->cut.width > 0, .gives_one_picture = params->cut.width == 0};
    setup->plan.crops_on_subject = true;
    if (params->atlas && setup->host->is_batch)
        return FAIL_USAGE(error, "--atlas describes one sheet; name it with -o, not -d");
    if (params->atlas && (strcmp(params->atlas, "-") == 0 || strcmp(params->atlas, setup->host->output_name) == 0))
        return FAIL_USAGE(error, "--atlas needs a file of its own");
    return true;
}

// On a pipe, the sheet is taken to be a PNG that is named like its atlas.
static bool save_atlas(const Pack *pack, const Frame *sheet, const char *path, const EffectHost *host, Error *error) {
    char image[PATH_MAX];
    const char *name = text_base_name(path), *dot = strrchr(name, '.');
    if (*host->output_name)
        snprintf(image, sizeof image, "%s", text_base_name(host->output_name));
    else
        snprintf(image, sizeof image, "%.*s.png", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    Buffer json = {0};
    bool ok = pack_write_atlas(pack, sheet, image, &json, error) && host->save(host, path, &json, error);
    buffer_free(&json);
    return ok;
}

static bool pack_sheet(Clip *input, const Params *params, const EffectHost *host, Frame *sheet, Error *error) {
    Pack pack = {0};
    bool ok = pack_gather(&pack, input, error) &&
              pack_draw(&pack, sheet, params->columns, params->padding, params->trim, error) &&
              (!params->atlas || save_atlas(&pack, sheet, params->atlas, host, error));
    pack_free(&pack);
    return ok;
}

// The last cell along a side may have padding after it, or not.
static bool count_cells(int side, int cell, int padding, int *count) {
    *count = (side + padding) / (cell + padding);
    int rest = side + padding - *count * (cell + padding);
    return *count > 0 && (rest == 0 || rest == padding);
}

// Clear cells at the end of the last row are no frames.
static bool read_sheet(Clip *input, Frame *sheet, CellGrid *grid, int *cells, Error *error) {
    FrameInfo second;
    bool has_second;
    int rows;
    if (!clip_get_frame(input, 0, sheet, error) || !clip_describe(input, 1, &second, &has_second, error))
        return false;
    if (has_second && second.picture != sheet->info.picture)
        return FAIL(error, "--cut takes one picture, and this input has several");
    if (!count_cells(sheet->width, grid->cell.width, grid->padding, &grid->columns) ||
        !count_cells(sheet->height, grid->cell.height, grid->padding, &rows))
        return FAIL(error, "a sheet of %dx%d is not a whole number of frames of %dx%d with --padding %d", sheet->width,
                    sheet->height, grid->cell.width, grid->cell.height, grid->padding);
    *cells = grid->columns * rows;
    while ((*cells - 1) % grid->columns > 0 && pack_visible_part(sheet, cell_area(grid, *cells - 1)).width == 0)
        --*cells;
    return true;
}

static int frames_wanted(WantedLength length, Ticks each, int cells) {
    double seconds = length.seconds > 0 ? length.seconds : fmax(length.least_seconds, ticks_seconds(each * cells));
    int frames = (int)clamp(ceil((double)(ticks_from_seconds(seconds) - TICKS_SLACK) / (double)each), 1, INT_MAX);
    return length.frames == 0 ? frames : length.seconds > 0 ? min_int(frames, length.frames) : length.frames;
}

static Clip *make_clip(Clip *input, const StageUse *use, Error *error) {
    const Params *params = use->stage->setup.params;
    Frame sheet = {0};
    CellGrid grid = {params->cut, 1, params->padding};
    int cells = 1;
    if (params->cut.width > 0 && read_sheet(input, &sheet, &grid, &cells, error))
        return cells_clip(input, &sheet, grid, cells, frames_wanted(use->length, sheet.info.duration, cells), error);
    if (params->cut.width == 0 && pack_sheet(input, params, &use->stage->instance.host, &sheet, error))
        return cells_clip(input, &sheet, (CellGrid){frame_size(&sheet), 1}, 1, 1, error);
    frame_free(&sheet);
    clip_release(input);
    return NULL;
}

const Effect spritesheet_effect = {
    .command = {"spritesheet", "Pack frames into a sprite sheet, or cut one into frames.",
                "reframe --zoom 1..3 --size 96x96 -n 9 photo.jpg -f pam | spritesheet --padding 2 > sheet.png",
                .options = options, .main_options = "columns padding", .params_size = sizeof(Params)},
    .open = open_effect,
    .make_clip = make_clip,
};
