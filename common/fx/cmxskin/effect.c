#include "fx/cmxskin/effect.h"

#include "base/log.h"
#include "fx/cmxskin/choice.h"
#include "image/sheet.h"

#include <inttypes.h>

#define AT(field) OPTION_AT(SkinParams, field)
static const Option options[] = {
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
    {"palette", AT(palette), "NAME|FILE", "keep to a .gpl file, a hex list or one of", .choices = palette_names,
     .input = INPUT_PALETTE},
    {"sheet", AT(sheet), "CxR", "lay out many random skins", .min = 1, .max = 64},
    {"multiply", AT(multiply), "R,G,B,A", "then scale each channel", .initial = "1,1,1,1", .min = -256, .max = 256},
    {"offset", AT(offset), "R,G,B,A", "then add to each channel", .initial = "0,0,0,0", .min = -65536, .max = 65536},
    {"matrix", AT(matrix), "N,...", "20 numbers in place of a skin: four rows of r, g, b, a, offset", .min = -65536,
     .max = 65536, .excludes = "random colorblind sheet skin red green blue white black palette"},
    {"print-matrix", AT(print_matrix), NULL, "write the whole matrix as --matrix takes it", .unsaved = true},
    {0},
};

static void log_skins(const SkinParams *params, const EffectHost *host) {
    int count = params->sheet.width ? params->sheet.width * params->sheet.height : 1;
    for (int cell = 0; cell < count; cell++) {
        uint64_t seed = host->seed + (uint64_t)cell;
        Skin skin = skin_choice_skin(params, host->options, seed);
        const Color colors[] = {skin.black, skin.red, skin.green, skin.blue};
        char text[4][COLOR_TEXT_SIZE];
        for (int i = 0; i < 4; i++)
            color_format(colors[i], text[i]);
        log_note("seed %" PRIu64 ": --black %s --red %s --green %s --blue %s", seed, text[0], text[1], text[2],
                 text[3]);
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

static bool open_effect(ImageSetup *setup, Error *error) {
    const SkinParams *params = setup->params;
    if (log_handler.is_verbose && (skin_choice_is_random(params, setup->host->options) || params->skin != OPTION_UNSET))
        log_skins(params, setup->host);
    return !params->print_matrix || print_matrix(params, setup->host, error);
}

static Size output_size(const FrameJob *job) {
    const SkinParams *params = job->params;
    return params->sheet.width ? sheet_size(params->sheet, job->in_size) : job->in_size;
}

static bool recolor(void *context, uint64_t seed, Frame *frame, Error *error) {
    const FrameJob *job = context;
    ColorMatrix matrix = skin_choice_matrix(job->params, job->host->options, seed);
    return color_matrix_apply(&matrix, frame, error);
}

static bool render(FrameJob *job, Error *error) {
    const SkinParams *params = job->params;
    if (params->sheet.width)
        return sheet_of_seeds(job->out, params->sheet, job->in, job->seed, recolor, job, error);
    return frame_job_take_input(job, error) && recolor(job, job->seed, job->out, error);
}

const ImageEffect cmxskin_effect = {
    .command = {"cmxskin", "Recolour a sprite or a photo with a colour matrix.",
                "cmxskin --black navy --white gold --mono photo.jpg > duotone.png", .options = options,
                .params_size = sizeof(SkinParams)},
    .open = open_effect,
    .output_size = output_size,
    .render = render,
};
