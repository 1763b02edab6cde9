#include "fx/vectext/effect.h"

#include "base/log.h"
#include "effect/words.h"
#include "fx/vectext/display.h"

#include <glib.h>

enum { WORDS_MAX_BYTES = 4 * LETTERING_MAX_CHARACTERS };

// The Hershey fonts that hold the Latin alphabet.
static const char *const font_names[] = {"futural",   "futuram",   "rowmans",   "rowmand", "rowmant", "timesr",
                                         "timesrb",   "timesi",    "timesib",   "scripts", "scriptc", "cursive",
                                         "gothiceng", "gothicger", "gothicita", NULL};

typedef struct {
    Lettering lettering;
    bool writes_svg;
} Shared;

#define AT(field) OPTION_AT(VectextParams, field)
static const Option options[] = {
    {"size", AT(size), "WxH", "of the picture; its shorter side is 200 units", .initial = "1280x720", .min = 1,
     .max = FRAME_MAX_SIDE, .unit = UNIT_PIXELS},
    {"font", AT(font), "NAME", "a Hershey font", .initial = "futural", .choices = font_names},
    {"layout", AT(layout), "NAME", "where the words go", .initial = "line", OPTION_CHOICES("line", "cube", "marquee")},
    CAMERA_OPTIONS(VectextParams, camera, 1, "400", "12"),
    {"depth", AT(depth), "SHARE", "extrude the letters by this much of their height (default: 0.35 for line)",
     .max = 20, .unit = UNIT_SHARE},
    {"color", AT(phosphor.colors[0]), "COLOUR", "of the strokes", .initial = "#30ff80"},
    {"flicker-color", AT(phosphor.colors[1]), "COLOUR", "the other colour that they flicker to", .initial = "#30b8ff"},
    {"flicker", AT(phosphor.flicker), "0..1", "how much their brightness varies", .initial = "0.35", .max = 1,
     .unit = UNIT_SHARE},
    {"thickness", AT(phosphor.thickness), "UNITS", "of the beam", .initial = "0.8", .min = 0.05, .max = 10,
     .unit = UNIT_SCENE},
    {"glow", AT(glow), "SHARE", "of the light that also spreads", .initial = "0.8", .max = 10, .unit = UNIT_SHARE},
    {"trail", AT(phosphor.trail), "SHARE", "of each frame that the phosphor keeps for the next", .initial = "0.35",
     .max = 1, .unit = UNIT_SHARE},
    {"background", AT(background), "COLOUR", "of the tube", .initial = "#020605"},
    {"reveal", AT(reveal), NULL, "write the words out over the frames"},
    {0},
};

static bool open_effect(EffectSetup *setup, Error *error) {
    const VectextParams *params = setup->params;
    const char *font_name = font_names[params->font];
    Shared *shared = setup->shared;
    Lettering *lettering = &shared->lettering;
    shared->writes_svg = setup->text_format;
    setup->plan.text_extension = setup->text_format;
    setup->plan.text_is_document = setup->text_format;
    setup->plan.memory = shared->writes_svg ? REMEMBERS_NOTHING : REMEMBERS_OUTPUT;
    setup->plan.length_use = params->reveal ? LENGTH_NEEDED : LENGTH_WANTED;
    setup->plan.layer_mode =
        OPTION_GIVEN(setup->host->options, VectextParams, background) ? BLEND_NORMAL : BLEND_SCREEN;
    struct hershey_font *font = hershey_font_load(font_name);
    if (!font)
        return FAIL(error, "cannot load the Hershey font %s; is hershey-fonts-data installed?", font_name);
    Asset words;
    bool ok = words_read(setup->host, ' ', WORDS_MAX_BYTES, &words, error) &&
              lettering_write(lettering, g_strstrip(asset_text(&words)), font, error);
    if (ok && lettering->missing.size)
        log_note("warning: the font %s lacks these characters: %s", font_name, (char *)lettering->missing.data);
    asset_free(&words);
    hershey_font_free(font);
    return ok;
}

static void close_effect(void *shared) {
    lettering_free(&((Shared *)shared)->lettering);
}

static bool open_display(const FrameJob *job, Error *error) {
    const Shared *shared = job->shared;
    return shared->writes_svg || display_open(job->state, job->params, error);
}

static void close_display(void *state) {
    display_close(state);
}

static void make_layer(void *values, const OptionStates *states, Size size) {
    VectextParams *params = values;
    if (!OPTION_GIVEN(states, VectextParams, size))
        params->size = size;
    if (!OPTION_GIVEN(states, VectextParams, background))
        params->background.a = 0;
}

static Size output_size(const FrameJob *job) {
    const VectextParams *params = job->params;
    return params->size;
}

static double work_bytes(const FrameJob *job) {
    const VectextParams *params = job->params;
    return size_area(params->size) * LIGHT_BYTES_PER_PIXEL * (params->camera.anaglyph ? 2 : 1);
}

static bool render(FrameJob *job, Error *error) {
    const Shared *shared = job->shared;
    if (shared->writes_svg)
        return display_plot(&shared->lettering, job, error);
    return display_show(job->state, &shared->lettering, job, error);
}

const Effect vectext_effect = {
    .command = {"vectext-render", "Write words in glowing vector strokes on an old tube.",
                "vectext-render 'GAME OVER' > game-over.png", "[WORD]...", .options = options,
                .main_options = "font layout color glow", .params_size = sizeof(VectextParams)},
    .is_generator = true,
    .text_formats = "svg",
    .shared_size = sizeof(Shared),
    .open = open_effect,
    .close = close_effect,
    .state_size = sizeof(VectorDisplay),
    .prepare = open_display,
    .free_state = close_display,
    .make_layer = make_layer,
    .output_size = output_size,
    .work_bytes = work_bytes,
    .render = render,
};
