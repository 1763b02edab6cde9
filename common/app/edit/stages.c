#include "app/edit/stages.h"

#include "app/chain_text.h"
#include "app/look/look.h"
#include "base/text.h"
#include "codec/subtitle_read.h"
#include "effect/list.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool stages_add(Chain *chain, const char *tool, const char *const *options, Error *error) {
    Stage *stage = chain_add(chain, effect_find(tool, error), error);
    for (; stage && *options; options += 2) {
        Settings *settings = &stage->instance.settings;
        if (options[1] &&
            !settings_set(settings, settings_find(settings, options[0]), options[1], LAYER_COMMAND_LINE, error))
            return false;
    }
    return stage;
}

bool stages_add_plain(Chain *chain, Error *error) {
    static const Option no_options[] = {{0}};
    static const Effect plain = {.command = {"beatcut", .options = no_options}};
    return chain_add(chain, &plain, error);
}

static bool hold_to_edit(Settings *settings, Setting *setting, const char *edit_path, Error *error) {
    if (!setting_is_typed(setting))
        return true;
    if (setting->option->unsaved)
        return FAIL_USAGE(error, "an edit cannot give --%s to %s", setting->option->name, settings->command->name);
    if (setting->option->type != OPTION_ASSET && setting->option->asset != ASSET_CLIP)
        return true;
    char *path = text_path_beside(edit_path, setting->texts[0]);
    bool ok = path ? access(path, F_OK) != 0 || settings_set(settings, setting, path, LAYER_CHANGED, error)
                   : FAIL(error, "out of memory");
    free(path);
    return ok;
}

bool stages_add_treatment(Chain *chain, Settings *shared, const char *look, TextList pipelines, const char *edit_path,
                          Error *error) {
    chain->context.crops_on_subject = true;
    if (look && !look_load(chain, shared, look, error))
        return false;
    int first = chain->stage_count;
    for (int i = 0; i < pipelines.count; i++)
        if (!chain_text_parse(chain, shared, pipelines.items[i], error))
            return false;
    for (int i = first; edit_path && i < chain->stage_count; i++) {
        Settings *settings = &chain->stages[i]->instance.settings;
        for (int n = 0; n < settings->count; n++)
            if (!hold_to_edit(settings, &settings->items[n], edit_path, error))
                return false;
    }
    return true;
}

bool stages_add_fit(Chain *chain, Size size, Error *error) {
    char text[STAGE_TEXT_SIZE];
    snprintf(text, sizeof text, "%dx%d", size.width, size.height);
    return STAGES_ADD(chain, "reframe", error, "size", text, "pad", "black");
}

// In a script, k is 1 at the cut and 0 away from it, and side is -1 before the cut and 1 after.
static const struct {
    double before, after; // seconds
    const char *script;
} scripted[TRANSITION_AUTO] = {
    [TRANSITION_FLASH] = {0, 0.35, "mix(c * (1 + 2 * k), 1, 0.9 * k * k)"},
    [TRANSITION_WHIP] =
        {0.14, 0.2,
         "sum = rgb(0, 0, 0); i = random(x * w, y * h)\n"
         "repeat 10 { sum = sum + src(x - side * 0.4 * k * k + (i / 10 - 0.5) * 0.3 * k, y); i = i + 1 }\n"
         "sum / 10"},
    [TRANSITION_ZOOM] =
        {0.14, 0.26,
         "sum = rgb(0, 0, 0); i = random(x * w, y * h)\n"
         "repeat 10 { z = 1 - k * k * (0.25 + 0.03 * i); sum = sum + src(0.5 + (x - 0.5) * z, 0.5 + (y - 0.5) * z)\n"
         "i = i + 1 }\n"
         "sum / 10 * (1 + 0.3 * k)"},
    [TRANSITION_GLITCH] =
        {0.1, 0.24,
         "band = floor(y * 9 + 3 * noise(y * 14, t * 60)); n = floor(t * 30)\n"
         "u = x + (random(band, n, 1) < 0.3 + 0.5 * k) * (random(band, n) - 0.5) * 0.35 * k; d = 0.025 * k\n"
         "rgb(src(u + d, y).r, src(u, y).g, src(u - d, y).b)"},
};

bool stages_add_entrance(Chain *chain, Transition transition, double duration, Error *error) {
    char script[STAGE_TEXT_SIZE], span[STAGE_TEXT_SIZE];
    double length = fmin(scripted[transition].after, duration / 2);
    if (length == 0)
        return true;
    snprintf(script, sizeof script, "side = 1; k = clamp(1 - t / %f, 0, 1)\n%s", length, scripted[transition].script);
    snprintf(span, sizeof span, "0,%f", length);
    return STAGES_ADD(chain, "pixscript", error, "expression", script, "during", span);
}

bool stages_add_exit(Chain *chain, Transition transition, double end, Error *error) {
    char script[STAGE_TEXT_SIZE], span[STAGE_TEXT_SIZE];
    double length = fmin(scripted[transition].before, end / 3);
    if (length == 0)
        return true;
    snprintf(script, sizeof script, "side = -1; k = clamp((t + dt - %f) / %f, 0, 1)\n%s", end - length, length,
             scripted[transition].script);
    snprintf(span, sizeof span, "%f,", end - length);
    return STAGES_ADD(chain, "pixscript", error, "expression", script, "during", span);
}

// In percent. Words lie in the lower band, or in the upper one if the face is low. An upright video's apps cover its
// top, its right edge and its bottom quarter.
typedef struct {
    double x, width, height, upper, lower;
} WordBands;
static const WordBands UPRIGHT_BANDS = {48, 76, 21, 24, 64}, WIDE_BANDS = {50, 80, 32, 19, 80};

// A title stays this long; for less, if the lyrics begin.
static const double TITLE_SECONDS = 3.5, SHORTEST_TITLE = 2;

static bool add_band(Chain *chain, Size size, const char *option, const char *words, const char *span, Error *error) {
    WordBands bands = size.height > size.width ? UPRIGHT_BANDS : WIDE_BANDS;
    Size band = {max_int((int)(size.width * bands.width / 100), 1),
                 max_int((int)(size.height * bands.height / 100), 1)};
    char band_size[STAGE_TEXT_SIZE], scale[STAGE_TEXT_SIZE], place[STAGE_TEXT_SIZE];
    snprintf(band_size, sizeof band_size, "%dx%d", band.width, band.height);
    snprintf(scale, sizeof scale, "%.9f", (double)band.width / size.width);
    snprintf(place, sizeof place, "=%g, subject_face > 0.5 && subject_y > %g ? %g : %g", bands.x,
             (bands.upper + bands.lower) / 200, bands.upper, bands.lower);
    return STAGES_ADD(chain, "kinetext-render", error, option, words, "size", band_size, "scale", scale, "at", place,
                      "during", span, "color", "white", "accent", "#ffd23f", "halo", "0.6");
}

static bool find_first_line(const char *path, double song_start, double *seconds, Error *error) {
    Subtitles subtitles = {0};
    bool ok = subtitles_load(path, &subtitles, error);
    for (int i = 0; ok && i < subtitles.count; i++)
        if (subtitles.cues[i].end > song_start)
            *seconds = fmin(*seconds, subtitles.cues[i].start - song_start);
    subtitles_free(&subtitles);
    return ok;
}

bool stages_add_words(Chain *chain, Size size, const char *title, const char *subtitles, double song_start,
                      double seconds, Error *error) {
    double title_end = TITLE_SECONDS;
    if (title && subtitles && !find_first_line(subtitles, song_start, &title_end, error))
        return false;
    char title_span[STAGE_TEXT_SIZE], rest[STAGE_TEXT_SIZE];
    title_end = fmin(fmax(title_end, SHORTEST_TITLE), seconds);
    snprintf(title_span, sizeof title_span, "0,%f", title_end);
    snprintf(rest, sizeof rest, "%f,", title_end);
    return (!title || add_band(chain, size, "operand", title, title_span, error)) &&
           (!subtitles || add_band(chain, size, "subtitles", subtitles, title ? rest : NULL, error));
}
