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
                          .language = params->language,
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

static bool load_caption_table(CaptionSources *sources, const Asset *table, const WordingRules *rules, bool is_batch,
                               Error *error) {
    if (!caption_table_parse(&sources->table, asset_text(table), rules, error))
        return FAIL_IN(error, "%s", table->label);
    for (guint i = 0; i < sources->table.rows->len; i++) {
        const CaptionRow *row = sources->table.rows->pdata[i];
        if (is_batch && row->is_repeat)
            continue;
        char **file = ARRAY_PUSH(sources->files, sources->file_count, error);
        if (!file)
            return false;
        *file = text_path_beside(table->name, row->file);
        if (!*file)
            return FAIL(error, "out of memory");
    }
    return true;
}

bool captions_load(CaptionSources *sources, const CaptionParams *params, Style style, bool is_batch, Error *error) {
    WordingRules rules = captions_rules(params, style, "name");
    return !params->captions.name || load_caption_table(sources, &params->captions, &rules, is_batch, error);
}

void captions_free(CaptionSources *sources) {
    caption_table_free(&sources->table);
    for (int i = 0; i < sources->file_count; i++)
        free(sources->files[i]);
    free(sources->files);
}

static bool add_caption(CaptionLayout *layout, Place place, const double at[2], const char *source,
                        const WordingRules *rules, Error *error) {
    if (!source)
        return true;
    Wording wording = {0};
    if (wording_prepare(&wording, source, rules, error))
        return layout_add(layout, place, at, &wording, error);
    wording_free(&wording);
    return false;
}

// Where the table's rows are the inputs, a frame's name is the very string that its row gave.
static const CaptionRow *row_that_named(const CaptionSources *sources, const FrameJob *job) {
    for (int i = 0; !job->host->is_batch && i < sources->file_count; i++)
        if (sources->files[i] == job->name)
            return sources->table.rows->pdata[i];
    return NULL;
}

const char *captions_input_name(const FrameJob *job) {
    return job->name && strcmp(job->name, "-") != 0 ? job->name : "";
}

const CaptionRow *captions_row(const CaptionSources *sources, const FrameJob *job) {
    if (!sources->table.rows)
        return NULL;
    const CaptionRow *row = row_that_named(sources, job);
    return row ? row : caption_table_find(&sources->table, job->name ? job->name : "", job->subject);
}

static bool add_top_and_bottom(CaptionLayout *layout, const CaptionSources *sources, const FrameJob *job,
                               const WordingRules *rules, Error *error) {
    const CaptionParams *params = job->params;
    const char *top = params->top;
    const char *bottom = params->bottom;
    if (params->captions.name) {
        const CaptionRow *row = captions_row(sources, job);
        bool takes_each_row = (job->host->is_batch && !job->host->has_picture_below) || row_that_named(sources, job);
        if (row && row->next && !takes_each_row)
            return FAIL(error,
                        "%s has several rows for it; give -d DIR, with lolcaption as the first stage, to make each",
                        params->captions.name);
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
    if (layout->count > 0)
        top = NULL;
    return add_caption(layout, PLACE_TOP, NULL, top, rules, error) &&
           add_caption(layout, PLACE_BOTTOM, NULL, bottom, rules, error);
}

static bool add_subtitles(CaptionLayout *layout, const Subtitles *subtitles, double seconds, Place place,
                          const WordingRules *rules, Error *error) {
    Buffer text = {0};
    bool ok = subtitles_at(subtitles, seconds, place == PLACE_TOP, &text, error);
    int before = layout->count;
    if (ok && (text.size > 0 || place == PLACE_BOTTOM))
        ok = add_caption(layout, place, NULL, (char *)text.data,
                         &(WordingRules){.capitals = rules->capitals, .language = rules->language}, error);
    if (layout->count > before)
        layout->captions[before].is_cue = true;
    buffer_free(&text);
    return ok;
}

// Cues that show together are one caption, so each counts by its length. One is over when the clip or the span is.
double captions_cues_revealed(const FrameJob *job, bool is_on_top) {
    const Subtitles *subtitles = ((const CaptionParams *)job->params)->subtitles.subtitles;
    double now = job->input_start;
    double span_start = now - job->span.index * job->seconds;
    double span_end = job->span.count > 0 ? span_start + job->span.count * job->seconds : INFINITY;
    double shown = 0, total = 0;
    for (int i = 0; subtitles && i < subtitles->count; i++) {
        const Cue *cue = &subtitles->cues[i];
        if (cue->is_on_top != is_on_top || round(now * 1000) < round(cue->start * 1000) ||
            round(now * 1000) >= round(cue->end * 1000))
            continue;
        double seconds = REVEAL_SHARE_OF_FRAMES * (fmin(cue->end, span_end) - cue->start - job->seconds);
        double length = (double)strlen(cue->text);
        shown += length * (seconds > 0 ? clamp((now - cue->start) / seconds, 0, 1) : 1);
        total += length;
    }
    return total > 0 ? shown / total : 1;
}

// A cue that asks for the top takes the place of the top caption while it shows.
bool captions_add(CaptionLayout *layout, const CaptionSources *sources, const FrameJob *job, Style style,
                  Error *error) {
    const CaptionParams *params = job->params;
    const Subtitles *subtitles = params->subtitles.subtitles;
    WordingRules rules = captions_rules(params, style, captions_input_name(job));
    rules.date = &job->info->provenance.date;
    if (subtitles && !add_subtitles(layout, subtitles, job->input_start, PLACE_TOP, &rules, error))
        return false;
    if (!add_top_and_bottom(layout, sources, job, &rules, error))
        return false;
    if (subtitles && !add_subtitles(layout, subtitles, job->input_start, PLACE_BOTTOM, &rules, error))
        return false;
    for (int i = 0; i < params->texts.count; i++) {
        double at[2];
        const char *words = captions_parse_placed(params->texts.items[i], at);
        if (!add_caption(layout, PLACE_FREE, at, words, &rules, error))
            return false;
    }
    return true;
}
