#include "base/memory.h"
#include "cli/report.h"
#include "image/sheet.h"
#include "image/skins.h"
#include "run/image_tool.h"
#include "run/palette_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Skin keys;
    Color white;
    double multiply[4], offset[4], matrix[20];
    int skin;
    const char *palette;
    Size sheet;
    bool mono, random, colorblind, print_matrix;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"black", AT(keys.black), "COLOUR", "what black becomes", .initial = "black"},
    {"red", AT(keys.red), "COLOUR", "what pure red becomes", .initial = "red"},
    {"green", AT(keys.green), "COLOUR", "what pure green becomes", .initial = "lime"},
    {"blue", AT(keys.blue), "COLOUR", "what pure blue becomes", .initial = "blue"},
    {"white", AT(white), "COLOUR", "tint: each channel runs from --black to this", .initial = "white"},
    {"mono", AT(mono), NULL, "take luma first, for a true duotone"},
    {"skin", AT(skin), "NAME", "a built-in skin", .choices = skin_names},
    {"random", AT(random), NULL, "draw four colours that are easy to tell apart"},
    {"colorblind", AT(colorblind), NULL, "the same, also for colour-blind viewers"},
    {"palette", AT(palette), "NAME|FILE", "keep to a .gpl file, a hex list or one of", .choices = palette_names},
    {"sheet", AT(sheet), "CxR", "lay out many random skins", .min = 1, .max = 64},
    {"multiply", AT(multiply), "R,G,B,A", "then scale each channel", .initial = "1,1,1,1", .min = -256, .max = 256},
    {"offset", AT(offset), "R,G,B,A", "then add to each channel", .initial = "0,0,0,0", .min = -65536, .max = 65536},
    {"matrix", AT(matrix), "N,...", "20 numbers in place of a skin: four rows of r, g, b, a, offset", .min = -65536,
     .max = 65536},
    {"print-matrix", AT(print_matrix), NULL, "write the whole matrix as --matrix takes it", .unsaved = true},
    {0},
};

static const char *const key_names[] = {"black", "red", "green", "blue"};

static bool draws_at_random(const Arguments *arguments, const Params *params) {
    bool has_colors = params->skin != OPTION_UNSET || arguments_given(arguments, "white");
    for (int i = 0; i < COUNT_OF(key_names); i++)
        has_colors |= arguments_given(arguments, key_names[i]);
    return params->random || params->colorblind || params->sheet.width || (params->palette && !has_colors);
}

// Colours given by name replace those of a built-in or random skin.
static Skin choose_skin(const Arguments *arguments, const Params *params, const Palette *palette, uint64_t seed) {
    Skin given = params->keys;
    Skin base = draws_at_random(arguments, params) ? skin_random(seed, palette, params->colorblind)
                : params->skin != OPTION_UNSET     ? skin_builtin(params->skin)
                                                   : given;
    Skin skin = {arguments_given(arguments, "black") ? given.black : base.black,
                 arguments_given(arguments, "red") ? given.red : base.red,
                 arguments_given(arguments, "green") ? given.green : base.green,
                 arguments_given(arguments, "blue") ? given.blue : base.blue};
    return palette ? skin_snap(skin, palette) : skin;
}

static ColorMatrix make_matrix(const Arguments *arguments, const Params *params, const Palette *palette,
                               uint64_t seed) {
    Skin skin = choose_skin(arguments, params, palette, seed);
    ColorMatrix matrix = color_matrix_skin(skin), adjustment = {0};
    if (arguments_given(arguments, "white"))
        matrix = color_matrix_tint(skin.black, palette ? palette_snap(palette, params->white) : params->white);
    if (!isnan(params->matrix[0]))
        memcpy(matrix.m, params->matrix, sizeof matrix.m);
    if (params->mono)
        matrix = color_matrix_then(color_matrix_luma(), matrix);
    for (int c = 0; c < 4; c++)
        adjustment.m[c][c] = params->multiply[c], adjustment.m[c][4] = params->offset[c];
    return color_matrix_then(matrix, adjustment);
}

static void report_skins(const Arguments *arguments, const Params *params, const Palette *palette) {
    int count = params->sheet.width ? params->sheet.width * params->sheet.height : 1;
    for (uint64_t seed = arguments->common.seed; count-- > 0; seed++) {
        Skin skin = choose_skin(arguments, params, palette, seed);
        const Color colors[] = {skin.black, skin.red, skin.green, skin.blue};
        char text[4][COLOR_TEXT_SIZE];
        for (int i = 0; i < 4; i++)
            color_format(colors[i], text[i]);
        report("seed %" PRIu64 ": --black %s --red %s --green %s --blue %s", seed, text[0], text[1], text[2], text[3]);
    }
}

static bool check_conflicts(const Arguments *arguments, Error *error) {
    static const char *const skin_options[] = {"random", "colorblind", "sheet", "skin",  "red",
                                               "green",  "blue",       "white", "black", "palette"};
    enum { RANDOM_OPTIONS = 3, FOUR_COLOR_OPTIONS = 7 };
    for (int i = 0; i < COUNT_OF(skin_options); i++)
        if (!arguments_exclusive(arguments, "matrix", skin_options[i], error) ||
            (i < FOUR_COLOR_OPTIONS && !arguments_exclusive(arguments, "white", skin_options[i], error)) ||
            (i < RANDOM_OPTIONS && !arguments_exclusive(arguments, "skin", skin_options[i], error)))
            return false;
    return true;
}

static bool start(const Arguments *arguments, const void *values, Plan *plan, Error *error) {
    const Params *params = values;
    if (!check_conflicts(arguments, error))
        return false;
    if (params->palette && (!(plan->shared = memory_array(1, sizeof(Palette), error)) ||
                            !palette_load(plan->shared, params->palette, error)))
        return false;
    if (report_is_verbose && (draws_at_random(arguments, params) || params->skin != OPTION_UNSET))
        report_skins(arguments, params, plan->shared);
    if (!params->print_matrix)
        return true;
    ColorMatrix matrix = make_matrix(arguments, params, plan->shared, arguments->common.seed);
    bool ok = true;
    for (int i = 0; ok && i < 20; i++)
        ok = buffer_printf(&plan->answer, error, "%.9g%s", (float)matrix.m[i / 5][i % 5] + 0.0, i < 19 ? "," : "\n");
    return ok;
}

static bool render_cell(void *context, uint64_t seed, Frame *cell, Error *error) {
    const Shot *shot = context;
    ColorMatrix matrix = make_matrix(shot->arguments, shot->params, shot->shared, seed);
    return color_matrix_apply(&matrix, cell, error);
}

static bool render(Shot *shot, Error *error) {
    const Params *params = shot->params;
    if (params->sheet.width)
        return sheet_of_seeds(shot->out, params->sheet, shot->in, shot->seed, render_cell, shot, error);
    return shot_take_input(shot, error) && render_cell(shot, shot->seed, shot->out, error);
}

int main(int argc, char **argv) {
    static const ImageTool tool = {
        .command = {"cmxskin", "Recolour a sprite or a photo with a colour matrix.",
                    "cmxskin --black navy --white gold --mono photo.jpg > duotone.png", .options = options},
        .params_size = sizeof(Params),
        .start = start,
        .render = render,
    };
    return image_tool_main(&tool, argc, argv);
}
