#include "base/memory.h"
#include "base/random.h"
#include "cli/help.h"
#include "cli/report.h"
#include "fx/vectext/phosphor.h"
#include "image/draw.h"
#include "io/source.h"
#include "run/image_tool.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Phosphor phosphor;
    Layout layout;
    Size size;
    NumberList rotate;
    int font;
    double depth, focal, glow, eye_distance;
    Color background;
    bool anaglyph, reveal;
} Params;

// The Hershey fonts that hold the Latin alphabet.
static const char *const font_names[] = {"futural",   "futuram",   "rowmans",   "rowmand", "rowmant", "timesr",
                                         "timesrb",   "timesi",    "timesib",   "scripts", "scriptc", "cursive",
                                         "gothiceng", "gothicger", "gothicita", NULL};

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"size", AT(size), "WxH", "of the picture; its shorter side is 200 units", .initial = "1280x720", .min = 1,
     .max = FRAME_MAX_SIDE},
    {"font", AT(font), "NAME", "a Hershey font", .initial = "futural", .choices = font_names},
    {"layout", AT(layout), "NAME", "where the words go", .initial = "line", OPTION_CHOICES("line", "cube", "marquee")},
    {"rotate", AT(rotate), "YAW,PITCH[,ROLL]", "turn the view, in degrees (default: by layout)", .min = -36000,
     .max = 36000},
    {"depth", AT(depth), "SHARE", "extrude the letters by this much of their height (default: 0.35 for line)",
     .max = 20},
    {"focal", AT(focal), "UNITS", "depth z is drawn at scale f/(f+z)", .initial = "400", .min = 1, .max = 1e6},
    {"anaglyph", AT(anaglyph), NULL, "red-cyan stereo"},
    {"eye-distance", AT(eye_distance), "UNITS", "between the two eyes", .initial = "12", .max = 100},
    {"color", AT(phosphor.colors[0]), "COLOUR", "of the strokes", .initial = "#30ff80"},
    {"flicker-color", AT(phosphor.colors[1]), "COLOUR", "the other colour that they flicker to", .initial = "#30b8ff"},
    {"flicker", AT(phosphor.flicker), "0..1", "how much their brightness varies", .initial = "0.35", .max = 1},
    {"thickness", AT(phosphor.thickness), "UNITS", "of the beam", .initial = "0.8", .min = 0.05, .max = 10},
    {"glow", AT(glow), "SHARE", "of the light that also spreads", .initial = "0.8", .max = 10},
    {"trail", AT(phosphor.trail), "SHARE", "of each frame that the phosphor keeps for the next", .initial = "0.35",
     .max = 1},
    {"background", AT(background), "COLOUR", "of the tube", .initial = "#020605"},
    {"reveal", AT(reveal), NULL, "write the words out over the frames"},
    {0},
};

// The phosphor of each eye's view.
typedef struct {
    Light lights[2];
} Tube;

static bool read_words(const Arguments *arguments, Buffer *text, Error *error) {
    enum { MOST_BYTES = 4 * LETTERING_MAX_CHARACTERS };
    if (arguments->operand_count == 0 && isatty(STDIN_FILENO))
        return help_refuse_terminal(arguments, error);
    if (arguments->operand_count == 0 || (arguments->operand_count == 1 && strcmp(arguments->operands[0], "-") == 0))
        return source_load_text("-", MOST_BYTES, text, error);
    bool ok = true;
    for (int i = 0; ok && i < arguments->operand_count; i++)
        ok = buffer_printf(text, error, "%s%s", i ? " " : "", arguments->operands[i]);
    return ok;
}

static bool start(const Arguments *arguments, const void *values, Plan *plan, Error *error) {
    const Params *params = values;
    if (params->rotate.count == 1 || params->rotate.count > 3)
        return FAIL_USAGE(error, "--rotate takes YAW,PITCH or YAW,PITCH,ROLL");
    struct hershey_font *font = hershey_font_load(font_names[params->font]);
    if (!font)
        return FAIL(error, "cannot load the Hershey font %s; is hershey-fonts-data installed?",
                    font_names[params->font]);
    Buffer text = {0};
    Lettering *lettering = plan->shared = memory_zeroed(1, sizeof *lettering, error);
    bool ok = lettering && read_words(arguments, &text, error) &&
              lettering_write(lettering, g_strstrip((char *)text.data), font, error);
    if (ok && lettering->missing.size)
        report("warning: the font %s lacks these characters: %s", font_names[params->font],
               (char *)lettering->missing.data);
    plan->has_memory = true;
    buffer_free(&text);
    hershey_font_free(font);
    return ok;
}

static Camera aim_camera(const Params *params) {
    static const double usual_views[][3] = {
        [LAYOUT_LINE] = {-20, 12}, [LAYOUT_CUBE] = {-32, 20}, [LAYOUT_MARQUEE] = {0, 24, -7}};
    const double *degrees = params->rotate.count ? params->rotate.values : usual_views[params->layout];
    return camera_make(degrees, params->rotate.count ? params->rotate.count : 3, params->focal, params->size,
                       (double)min_int(params->size.width, params->size.height) / FIGURE_UNITS);
}

static bool show_eye(const Shot *shot, const Buffer *beams, Camera camera, Light *light, Frame *out, Error *error) {
    const Params *params = shot->params;
    Phosphor phosphor = params->phosphor;
    phosphor.dims_far_side = params->layout != LAYOUT_LINE;
    if (shot->first && !light_open(light, params->size, error))
        return false;
    phosphor_excite(light, beams, &camera, &phosphor, random_key(shot->seed, (uint64_t)shot->index));
    if (shot->skipped)
        return true;
    if (!frame_shape(out, params->size.width, params->size.height, params->background.a < 255 ? 4 : 3, error))
        return false;
    Frame ground = {0};
    frame_swap(&ground, out);
    draw_fill(&ground, (Rect){0, 0, ground.width, ground.height}, params->background);
    bool ok = light_develop(light, (Development){BLEND_ADD, 1, (float)params->glow}, &ground, out, error);
    frame_free(&ground);
    return ok;
}

static bool render(Shot *shot, Error *error) {
    const Params *params = shot->params;
    Tube *tube = shot->state;
    Camera camera = aim_camera(params);
    Figure figure = {params->layout,
                     !isnan(params->depth)           ? params->depth
                     : params->layout == LAYOUT_LINE ? 0.35
                                                     : 0,
                     (double)shot->index / shot->count,
                     params->reveal ? shot_revealed(shot) : 1,
                     params->size.width / camera.pixels_per_unit,
                     params->size.height / camera.pixels_per_unit};
    Buffer beams = {0};
    Frame right = {0};
    bool ok =
        frame_check_size(params->size.width, params->size.height, error) &&
        figure_build(&beams, shot->shared, &figure, error) &&
        show_eye(shot, &beams, camera_for_eye(camera, params->anaglyph ? EYE_LEFT : EYE_MIDDLE, params->eye_distance),
                 &tube->lights[0], shot->out, error) &&
        (!params->anaglyph || show_eye(shot, &beams, camera_for_eye(camera, EYE_RIGHT, params->eye_distance),
                                       &tube->lights[1], &right, error));
    if (ok && right.pixels)
        camera_anaglyph(shot->out, &right);
    frame_free(&right);
    buffer_free(&beams);
    return ok;
}

static void close_tube(void *state) {
    light_close(&((Tube *)state)->lights[0]);
    light_close(&((Tube *)state)->lights[1]);
}

static void stop(void *lettering) {
    lettering_free(lettering);
    free(lettering);
}

int main(int argc, char **argv) {
    static const ImageTool tool = {
        .command = {"vectext-render", "Write words in glowing vector strokes on an old tube.",
                    "vectext-render 'GAME OVER' > game-over.png", "[WORD]...", options},
        .params_size = sizeof(Params),
        .state_size = sizeof(Tube),
        .is_generator = true,
        .start = start,
        .render = render,
        .close = close_tube,
        .stop = stop,
    };
    return image_tool_main(&tool, argc, argv);
}
