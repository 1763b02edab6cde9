#include "fx/cmxskin/effect.h"

#include "base/log.h"
#include "fx/cmxskin/census.h"
#include "fx/cmxskin/choice.h"
#include "fx/cmxskin/swaps.h"
#include "image/chart/sheet.h"
#include "image/color/levels.h"
#include "image/color/lut.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define AT(field) OPTION_AT(SkinParams, field)
static const Option options[] = {
    {"exposure", AT(grade.exposure), "STOPS", "brighten or darken", .initial = "0", .min = -8, .max = 8,
     .unit = UNIT_STOPS},
    {"warmth", AT(grade.warmth), "-1..1", "white balance, from blue to orange", .initial = "0", .min = -1, .max = 1,
     .unit = UNIT_AMOUNT},
    {"contrast", AT(grade.contrast), "GAIN", "about middle grey", .initial = "1", .max = 8, .unit = UNIT_FACTOR},
    {"saturation", AT(grade.saturation), "GAIN", "0 is grey", .initial = "1", .max = 8, .unit = UNIT_FACTOR},
    {"hue", AT(grade.hue), "DEGREES", "turn the colours, red toward yellow", .initial = "0", .min = -3600, .max = 3600,
     .unit = UNIT_DEGREES},
    {"lut", AT(lut), "FILE", "last, look the colours up in a .cube file", .asset = ASSET_TEXT,
     .max_bytes = LUT_MAX_BYTES},
    {"black", AT(keys.black), "COLOUR", "what black becomes", .initial = "black"},
    {"red", AT(keys.red), "COLOUR", "what pure red becomes", .initial = "red"},
    {"green", AT(keys.green), "COLOUR", "what pure green becomes", .initial = "lime"},
    {"blue", AT(keys.blue), "COLOUR", "what pure blue becomes", .initial = "blue"},
    {"white", AT(white), "COLOUR", "tint: each channel runs from --black to this", .initial = "white",
     .excludes = "random colorblind sheet skin red green blue"},
    {"mono", AT(mono), NULL, "take luma first, for a true duotone"},
    {"skin", AT(skin), "NAME", "a built-in skin", .choices = skin_names, .excludes = "random colorblind sheet"},
    {"random", AT(random), NULL, "draw four colours that are easy to tell apart"},
    {"colorblind", AT(colorblind), NULL, "the same, also for colour-blind viewers"},
    {"palette", AT(palette), "NAME|FILE", "take the skin's colours from a palette file or one of",
     .choices = palette_names, .asset = ASSET_PALETTE},
    {"sheet", AT(sheet), "CxR", "lay out many random skins", .min = 1, .max = 64, .unit = UNIT_COUNT},
    {"highlights", AT(highlights), "HOW", "what a skin does to light colours (default: soft)",
     OPTION_CHOICES("soft", "clip"), .excludes = "matrix white"},
    {"levels", AT(levels), "HOW", "first stretch the picture's tones, or leave them", .initial = "none",
     OPTION_CHOICES("auto", "none")},
    {"swap", AT(swaps), "FROM=TO", "change one exact colour; may be repeated"},
    {"shades", AT(shades), NULL, "a swapped colour's lighter and darker shades follow it"},
    {"list-colors", AT(list_colors), NULL, "write the result's colours as TSV, or as CSV to a .csv file",
     .unsaved = true, .excludes = "sheet print-matrix"},
    {"multiply", AT(multiply), "R,G,B,A", "then scale each channel", .initial = "1,1,1,1", .min = -256, .max = 256,
     .unit = UNIT_FACTOR},
    {"offset", AT(offset), "R,G,B,A", "then add to each channel", .initial = "0,0,0,0", .min = -65536, .max = 65536,
     .unit = UNIT_LEVELS},
    {"matrix", AT(matrix), "N,...", "20 numbers in place of a skin: four rows of r, g, b, a, offset", .min = -65536,
     .max = 65536, .excludes = "random colorblind sheet skin red green blue white black palette", .unit = UNIT_FACTOR},
    {"print-matrix", AT(print_matrix), NULL, "write the whole matrix as --matrix takes it", .unsaved = true,
     .excludes = "exposure warmth contrast saturation hue lut"},
    {0},
};

typedef struct {
    ColorSwaps swaps;
    Lut lut;
    char separator; // of the list of colours
} Shared;

// The levels change only until they have settled.
typedef struct {
    const ColorSwaps *swaps;
    atomic_bool has_tried_swaps;
    atomic_bool matched[SWAPS_MAX];
    char label[256];
    bool has_levels;
    Levels levels;
} SkinState;

static bool check(const void *values, const OptionStates *states, Error *error) {
    (void)states;
    const SkinParams *params = values;
    ColorSwaps swaps;
    if (params->shades && params->swaps.count == 0)
        return FAIL_USAGE(error, "--shades needs --swap");
    return swaps_parse(&swaps, params->swaps, error) || FAIL_IN(error, "--swap");
}

static void log_skins(const SkinParams *params, const EffectHost *host) {
    int count = params->sheet.width ? params->sheet.width * params->sheet.height : 1;
    for (int cell = 0; cell < count; cell++) {
        uint64_t seed = host->seed + (uint64_t)cell;
        Skin skin = skin_choice_skin(params, host->options, seed);
        const Color colors[] = {skin.black, skin.red, skin.green, skin.blue};
        char text[4][COLOR_TEXT_SIZE];
        for (int i = 0; i < 4; i++)
            color_format(colors[i], text[i]);
        log_note("seed %" PRIu64 ": --black %s --red %s --green %s --blue %s%s", seed, text[0], text[1], text[2],
                 text[3], params->highlights == HIGHLIGHTS_CLIP ? "" : " --highlights soft");
    }
}

static bool print_matrix(const SkinParams *params, const EffectHost *host, Error *error) {
    enum { COLUMNS = 5, NUMBERS = 20 };
    ColorMatrix matrix = skin_choice_matrix(params, host->options, host->seed);
    Buffer text = {0};
    bool ok = true;
    // Adding zero turns -0 into 0.
    for (int i = 0; ok && i < NUMBERS; i++)
        ok = buffer_printf(&text, error, "%.9g%s", (float)matrix.m[i / COLUMNS][i % COLUMNS] + 0.0,
                           i < NUMBERS - 1 ? "," : "\n");
    if (ok)
        ok = host->print(host, &text, error);
    buffer_free(&text);
    return ok;
}

// The steps that depend on nothing but a pixel's colour.
static bool transform_colors(const SkinParams *params, const OptionStates *states, const Lut *lut, uint64_t seed,
                             Frame *frame, Error *error) {
    ColorMatrix matrix = skin_choice_matrix(params, states, seed);
    if (!grade_apply(&params->grade, frame, error) ||
        !color_matrix_apply_soft(&matrix, skin_choice_shoulders(params, states, seed), frame, error))
        return false;
    lut_apply(lut, frame);
    return true;
}

static bool print_cube(const SkinParams *params, const Lut *lut, const EffectHost *host, Error *error) {
    if (params->swaps.count > 0 || params->levels == SKIN_LEVELS_AUTO || params->sheet.width || params->list_colors ||
        params->print_matrix || host->has_sweep)
        return FAIL_USAGE(
            error, "a .cube file cannot hold a sweep, --swap, --levels auto, --sheet, --list-colors or --print-matrix");
    if (!host->whole_command)
        return FAIL_USAGE(error, "a .cube file holds one cmxskin, not a chain; run cmxskin itself");
    Frame lattice = {0};
    Buffer text = {0};
    bool ok = lut_draw_lattice(&lattice, error) &&
              transform_colors(params, host->options, lut, host->seed, &lattice, error) &&
              lut_write(&lattice, &text, error) && host->print(host, &text, error);
    buffer_free(&text);
    frame_free(&lattice);
    return ok;
}

static void close_effect(void *shared) {
    lut_free(&((Shared *)shared)->lut);
}

static bool open_effect(EffectSetup *setup, Error *error) {
    const SkinParams *params = setup->params;
    Shared *shared = setup->shared;
    if (!swaps_parse(&shared->swaps, params->swaps, error))
        return false;
    if (params->lut.name && !lut_parse(&shared->lut, asset_text(&params->lut), error))
        return FAIL_IN(error, "%s", params->lut.label);
    const char *format = setup->text_format ? setup->text_format : "tsv";
    shared->separator = strcmp(format, "csv") == 0 ? ',' : '\t';
    bool writes_cube = strcmp(format, "cube") == 0;
    setup->plan.text_extension = params->list_colors || writes_cube ? format : NULL;
    setup->plan.memory = params->levels == SKIN_LEVELS_AUTO ? REMEMBERS_FIRST_FRAME : REMEMBERS_NOTHING;
    if (log_handler.is_verbose && (skin_choice_is_random(params, setup->host->options) || params->skin != OPTION_UNSET))
        log_skins(params, setup->host);
    if (writes_cube)
        return print_cube(params, &shared->lut, setup->host, error);
    return !params->print_matrix || print_matrix(params, setup->host, error);
}

static Size output_size(const FrameJob *job) {
    const SkinParams *params = job->params;
    return params->sheet.width ? sheet_size(params->sheet, job->in_size) : job->in_size;
}

static bool recolor(void *context, uint64_t seed, Frame *frame, Error *error) {
    const FrameJob *job = context;
    return transform_colors(job->params, job->host->options, &((const Shared *)job->shared)->lut, seed, frame, error);
}

static bool prepare_state(const FrameJob *job, Error *error) {
    (void)error;
    SkinState *skin = job->state;
    skin->swaps = &((const Shared *)job->shared)->swaps;
    snprintf(skin->label, sizeof skin->label, "%s", job->label ? job->label : "the picture");
    return true;
}

// Only at the end is it known that no frame had the colour.
static void report_idle_swaps(void *state) {
    const SkinState *skin = state;
    for (int i = 0; skin->has_tried_swaps && i < skin->swaps->count; i++) {
        char text[COLOR_TEXT_SIZE];
        color_format(skin->swaps->items[i].from, text);
        if (!skin->matched[i])
            log_note("warning: %s: no pixel is #%s, so its --swap does nothing; --list-colors shows what there is",
                     skin->label, text);
    }
}

static bool has_settled(const FrameJob *job) {
    const SkinState *skin = job->state;
    return skin->has_levels && levels_have_settled(skin->levels);
}

// The steps that are not part of the matrix.
static bool swap_and_stretch(const FrameJob *job, Frame *frame, Error *error) {
    const SkinParams *params = job->params;
    SkinState *skin = job->state;
    if (params->swaps.count > 0) {
        if (!swaps_apply(skin->swaps, params->shades, frame, skin->matched, error))
            return false;
        skin->has_tried_swaps = true;
    }
    if (params->levels == SKIN_LEVELS_AUTO) {
        if (!has_settled(job)) {
            Levels now = levels_measure(frame);
            if (!skin->has_levels || levels_are_outgrown(skin->levels, now))
                skin->levels = now;
            skin->has_levels = true;
        }
        levels_apply(skin->levels, frame);
    }
    return true;
}

static bool render(FrameJob *job, Error *error) {
    const SkinParams *params = job->params;
    if (!frame_job_take_input(job, error) || !swap_and_stretch(job, job->out, error))
        return false;
    if (!job->needs.pixels)
        return true;
    if (params->sheet.width) {
        Frame sheet = {0};
        bool ok = sheet_of_seeds(&sheet, params->sheet, job->out, job->seed, recolor, job, error);
        frame_swap(&sheet, job->out);
        frame_free(&sheet);
        return ok;
    }
    if (!recolor(job, job->seed, job->out, error))
        return false;
    return !params->list_colors ||
           census_write(job->out, job->index, ((const Shared *)job->shared)->separator, frame_job_encoded(job), error);
}

const Effect cmxskin_effect = {
    .command = {"cmxskin", "Grade a photo, or recolour a sprite.",
                "cmxskin --black navy --white gold --mono photo.jpg > duotone.png", .options = options,
                .main_options = "skin exposure contrast saturation warmth hue", .params_size = sizeof(SkinParams),
                .check = check},
    .text_formats = "tsv csv cube",
    .shared_size = sizeof(Shared),
    .open = open_effect,
    .close = close_effect,
    .state_size = sizeof(SkinState),
    .prepare = prepare_state,
    .free_state = report_idle_swaps,
    .has_settled = has_settled,
    .output_size = output_size,
    .render = render,
};
