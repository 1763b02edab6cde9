#include "app/edit/choice.h"

#include "base/array.h"
#include "media/timeline.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double SLIDE_SECONDS = 3;

// How far each style zooms on the beat, if it is named.
static const char *const pulses[] = {[STYLE_CALM] = "0", [STYLE_PUNCHY] = "0.03", [STYLE_WILD] = "0.07"};

static bool set_if_left(PictureRun *run, const char *option, const char *value, Error *error) {
    Setting *setting = settings_find(&run->settings, option);
    return setting_is_typed(setting) || (settings_set(&run->settings, setting, value, LAYER_CHANGED, error) &&
                                         settings_finish(&run->settings, error));
}

static bool set_format(PictureRun *run, const Sources *sources, Error *error) {
    char size_text[32], rate_text[32];
    Size size = sources_usual_size(sources);
    Ratio rate = sources_usual_rate(sources);
    snprintf(size_text, sizeof size_text, "%dx%d", size.width, size.height);
    snprintf(rate_text, sizeof rate_text, "%.5g", (double)rate.numerator / rate.denominator);
    return set_if_left(run, "size", size_text, error) && set_if_left(run, "fps", rate_text, error);
}

// 0 if it is as long as the footage makes it.
static double wanted_seconds(const PictureRun *run) {
    if (!isnan(run->options.duration))
        return run->options.duration;
    return run->audio ? run->audio->seconds : 0;
}

static bool place_cuts(PictureRun *run, int source_count, Slots *slots, Error *error) {
    const BeatcutParams *params = run->params;
    bool has_beats = run->audio && isnan(params->each);
    CutRules rules = {has_beats ? &run->beats : NULL,
                      run->audio ? run->audio->start : 0,
                      wanted_seconds(run),
                      isnan(params->each) ? SLIDE_SECONDS : params->each,
                      max_int(params->every, 0),
                      params->style == OPTION_UNSET ? STYLE_PUNCHY : (CutStyle)params->style,
                      params->transition,
                      run->common.seed};
    rules.seconds = rules.seconds > 0 ? rules.seconds : rules.each * max_int(source_count, 1);
    return (!has_beats || picture_run_find_beats(run, error)) && cuts_place(slots, &rules, error);
}

static bool cast(Edit *edit, PictureRun *run, Sources *sources, const Slots *slots, Error *error) {
    const BeatcutParams *params = run->params;
    FootageOrder usual = run->audio ? ORDER_SHUFFLE : ORDER_GIVEN;
    CastingRules rules = {params->order == OPTION_UNSET ? usual : (FootageOrder)params->order,
                          timeline_rate_of(run->options.fps), run->common.seed, wanted_seconds(run) == 0};
    if (rules.order == ORDER_DATE)
        sources_sort_by_date(sources);
    return casting_fill(edit, sources, slots, &rules, error);
}

bool choice_make_edit(Edit *edit, PictureRun *run, Error *error) {
    const BeatcutParams *params = run->params;
    Sources sources = {.reading = media_options_reading(&run->options)};
    Slots slots = {0};
    char output[PATH_MAX];
    sink_file_name(run->common.output, output);
    bool has_pulse = run->audio && params->style != OPTION_UNSET && params->style != STYLE_CALM;
    bool ok = sources_list(&sources, run->settings.operands,
                           (const char *[]){run->options.audio.name, *output ? output : NULL}, error) &&
              place_cuts(run, sources.count, &slots, error) && sources_survey(&sources, slots.count, error) &&
              set_format(run, &sources, error) &&
              (!has_pulse || run->beats.is_even || set_if_left(run, "pulse", pulses[params->style], error)) &&
              cast(edit, run, &sources, &slots, error);
    free(slots.items);
    sources_free(&sources);
    return ok;
}

static bool add_once(Sources *sources, const char *path, Error *error) {
    for (int i = 0; i < sources->count; i++)
        if (strcmp(sources->items[i].path, path) == 0)
            return true;
    Footage *footage = ARRAY_PUSH(sources->items, sources->count, error);
    if (!footage)
        return false;
    footage->path = strdup(path);
    return footage->path ? footage_survey(footage, sources->reading, INFINITY, error) : FAIL(error, "out of memory");
}

bool choice_complete_edit(const Edit *edit, PictureRun *run, Error *error) {
    const BeatcutParams *params = run->params;
    if (params->size.width > 0 && !isnan(run->options.fps))
        return true;
    Sources sources = {.reading = media_options_reading(&run->options)};
    bool ok = true;
    for (int i = 0; ok && i < edit->count; i++)
        ok = add_once(&sources, edit->shots[i].file, error);
    ok = ok && set_format(run, &sources, error);
    sources_free(&sources);
    return ok;
}
