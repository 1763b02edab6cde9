#include "fx/lolcaption/captions.h"

#include "base/array.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

WordingRules captions_rules(const CaptionParams *params, Style style, const char *file) {
    return (WordingRules){.escapes = true,
                          .markup = params->markup,
                          .capitals = !params->keep_case && style == STYLE_CLASSIC,
                          .file = params->template ? file : NULL};
}

const char *captions_parse_placed(const char *text, double at[2]) {
    const char *colon = strchr(text, ':');
    char place[64];
    snprintf(place, sizeof place, "%.*s", colon ? (int)(colon - text) : 0, text);
    for (char *percent; (percent = strchr(place, '%'));)
        *percent = ' ';
    if (option_read_numbers(place, at, 2) == 2 && fmin(at[0], at[1]) >= 0 && fmax(at[0], at[1]) <= 100)
        return colon + 1;
    return NULL;
}

static bool load_roster(CaptionSources *sources, const Input *table, const WordingRules *rules, Error *error) {
    if (!roster_parse(&sources->roster, input_text(table), rules, error))
        return FAIL_IN(error, "%s", table->label);
    for (guint i = 0; i < sources->roster.rows->len; i++) {
        const RosterRow *row = sources->roster.rows->pdata[i];
        char **file = ARRAY_PUSH(sources->files, sources->file_count, error);
        if (!file)
            return false;
        *file = text_path_beside(table->name, row->file);
        if (!*file)
            return FAIL(error, "out of memory");
    }
    return true;
}

bool captions_load(CaptionSources *sources, const CaptionParams *params, Style style, Error *error) {
    WordingRules rules = captions_rules(params, style, "name");
    if (params->captions.name && !load_roster(sources, &params->captions, &rules, error))
        return false;
    if (params->subtitles.name && !subtitles_parse(&sources->subtitles, input_text(&params->subtitles), error))
        return FAIL_IN(error, "%s", params->subtitles.label);
    return true;
}

void captions_free(CaptionSources *sources) {
    subtitles_free(&sources->subtitles);
    roster_free(&sources->roster);
    for (int i = 0; i < sources->file_count; i++)
        free(sources->files[i]);
    free(sources->files);
}

static bool add_caption(Page *page, Place place, const double at[2], const char *source, const WordingRules *rules,
                        Error *error) {
    if (!source)
        return true;
    Wording wording = {0};
    if (wording_prepare(&wording, source, rules, error))
        return page_add(page, place, at, &wording, error);
    wording_free(&wording);
    return false;
}

static bool add_top_and_bottom(Page *page, const CaptionSources *sources, const CaptionParams *params, const char *name,
                               const WordingRules *rules, Error *error) {
    const char *top = params->top;
    const char *bottom = params->bottom;
    if (params->captions.name) {
        const RosterRow *row = roster_find(&sources->roster, name);
        if (!row && !top && !bottom)
            return FAIL(error, "%s has no row for it", params->captions.name);
        if (row && *row->top)
            top = row->top;
        if (row && *row->bottom)
            bottom = row->bottom;
    } else if (!top && !bottom && !params->subtitles.name && params->texts.count == 0) {
        top = "Top text";
        bottom = "Bottom text";
    }
    return add_caption(page, PLACE_TOP, NULL, top, rules, error) &&
           add_caption(page, PLACE_BOTTOM, NULL, bottom, rules, error);
}

static bool add_subtitle(Page *page, const Subtitles *subtitles, double seconds, bool capitals, Error *error) {
    Buffer text = {0};
    bool ok = subtitles_at(subtitles, seconds, &text, error) &&
              add_caption(page, PLACE_BOTTOM, NULL, (char *)text.data, &(WordingRules){.capitals = capitals}, error);
    buffer_free(&text);
    return ok;
}

bool captions_add(Page *page, const CaptionSources *sources, const CaptionParams *params, Style style, const char *name,
                  double seconds, Error *error) {
    WordingRules rules = captions_rules(params, style, strcmp(name, "-") == 0 ? "" : name);
    if (!add_top_and_bottom(page, sources, params, name, &rules, error))
        return false;
    if (params->subtitles.name && !add_subtitle(page, &sources->subtitles, seconds, rules.capitals, error))
        return false;
    for (int i = 0; i < params->texts.count; i++) {
        double at[2];
        const char *words = captions_parse_placed(params->texts.items[i], at);
        if (!add_caption(page, PLACE_FREE, at, words, &rules, error))
            return false;
    }
    return true;
}
