#include "fx/lolcaption/effect.h"

#include "base/log.h"
#include "base/random.h"
#include "fx/lolcaption/captions.h"
#include "image/text/fonts.h"

#include <math.h>

enum { TEXT_FILE_MAX_BYTES = 16 << 20 };

#define AT(field) OPTION_AT(CaptionParams, field)
static const Option options[] = {
    {"top", AT(top), "WORDS", "the top caption; \\n breaks a line", .letter = 't'},
    {"bottom", AT(bottom), "WORDS", "the bottom caption", .letter = 'b'},
    {"text", AT(texts), "X,Y:WORDS", "a caption placed in percent of the picture; may be repeated",
     .unit = UNIT_PERCENT},
    {"style", AT(look.style), "NAME", "the layout", .initial = "classic",
     OPTION_CHOICES("classic", "banner", "poster", "subtitle")},
    {"angle", AT(look.angle), "DEGREES", "turn the captions clockwise", .initial = "0", .min = -3600, .max = 3600,
     .unit = UNIT_DEGREES},
    {"align", AT(look.align), "SIDE", "of the lines", .initial = "center", OPTION_CHOICES("left", "center", "right")},
    {"margin", AT(look.margin), "PERCENT", "of the shorter side", .initial = "3", .max = 40, .unit = UNIT_PERCENT},
    {"font", AT(font), "FAMILY|FILE", "the face (default: Bebas Neue, or Noto by style)", .asset = ASSET_FONT},
    {"font-size", AT(look.font_size), "PIXELS", "in place of the largest that fits", .min = 1, .max = 20000,
     .unit = UNIT_PIXELS},
    {"list-fonts", AT(list_fonts), NULL, "list the installed families", .unsaved = true, .print = fonts_list},
    {"color", AT(look.color), "COLOUR", "of the letters (default: white; black on a banner)"},
    {"outline", AT(look.decoration.outline), "PIXELS", "its width (default: 5% of the font size)", .max = 500,
     .unit = UNIT_PIXELS},
    {"outline-color", AT(look.decoration.outline_color), "COLOUR", "its colour", .initial = "black"},
    {"shadow", AT(look.decoration.shadow_blur), "PIXELS", "its blur; 0 for none (default: 5% of the font size)",
     .max = 200, .unit = UNIT_PIXELS},
    {"shadow-offset", AT(look.decoration.shadow_offset), "X,Y", "in pixels", .min = -500, .max = 500,
     .unit = UNIT_PIXELS},
    {"shadow-color", AT(look.decoration.shadow_color), "COLOUR", "its colour", .initial = "#000000a0"},
    {"keep-case", AT(keep_case), NULL, "do not turn the words into capitals"},
    {"language", AT(language), "TAG", "of the words, for their capitals: tr or az dot the i"},
    {"markup", AT(markup), NULL, "read the captions as Pango markup"},
    {"reveal", AT(look.reveal), "HOW", "bring the captions in over the frames", .initial = "none",
     OPTION_CHOICES("none", "type", "word", "pop")},
    {"subtitles", AT(subtitles), "FILE", "time the captions from a .srt, .vtt, .ass or .lrc file",
     .asset = ASSET_SUBTITLES, .excludes = "bottom captions"},
    {"captions", AT(captions), "FILE", "a CSV or TSV of file, top, bottom and output", .asset = ASSET_TEXT,
     .max_bytes = TEXT_FILE_MAX_BYTES},
    {"template", AT(template), NULL, "{name} and {date} in a caption stand for the file's name and when it was taken"},
    {0},
};

typedef struct {
    PangoFontDescription *font;
    CaptionSources sources;
} Shared;

static CaptionLook settle_look(const CaptionParams *params, const OptionStates *states) {
    CaptionLook look = params->look;
    if (params->subtitles.name && !OPTION_GIVEN(states, CaptionParams, look.style))
        look.style = STYLE_SUBTITLE;
    look.has_color = OPTION_GIVEN(states, CaptionParams, look.color);
    if (look.decoration.shadow_blur == 0 && isnan(look.decoration.shadow_offset[0]))
        look.decoration.shadow_color.a = 0;
    return look;
}

static bool check(const void *values, const OptionStates *states, Error *error) {
    const CaptionParams *params = values;
    Style style = settle_look(params, states).style;
    if (params->subtitles.name && (style == STYLE_BANNER || style == STYLE_POSTER))
        return FAIL_USAGE(error, "--subtitles needs --style classic or subtitle, which keep the picture's size");
    WordingRules rules = captions_rules(params, style, "name");
    if (params->top && !wording_check(params->top, &rules, error))
        return FAIL_IN(error, "--top");
    if (params->bottom && !wording_check(params->bottom, &rules, error))
        return FAIL_IN(error, "--bottom");
    for (int i = 0; i < params->texts.count; i++) {
        const char *words = captions_parse_placed(params->texts.items[i], (double[2]){0});
        if (!words)
            return FAIL_USAGE(error, "--text takes X,Y:WORDS, with X and Y from 0 to 100, not '%.80s'",
                              params->texts.items[i]);
        if (!wording_check(words, &rules, error))
            return FAIL_IN(error, "--text number %d", i + 1);
    }
    return true;
}

// With no operands, the table's own files are the input.
static bool open_effect(EffectSetup *setup, Error *error) {
    const CaptionParams *params = setup->params;
    Shared *shared = setup->shared;
    Style style = settle_look(params, setup->host->options).style;
    bool has_only_cues = params->subtitles.name && !params->top && params->texts.count == 0;
    if (params->look.reveal != REVEAL_NONE)
        setup->plan.length_use = has_only_cues ? LENGTH_WANTED : LENGTH_NEEDED;
    if (!captions_load(&shared->sources, params, style, setup->host->is_batch, error))
        return false;
    if (setup->host->operands.count == 0 && !setup->host->has_picture_below)
        setup->plan.subjects = (TextList){shared->sources.file_count, (const char *const *)shared->sources.files};
    shared->font =
        fonts_find(params->font.name ? params->font.name : layout_style_font(style, params->keep_case), error);
    return shared->font;
}

static void close_effect(void *values) {
    Shared *shared = values;
    pango_font_description_free(shared->font);
    captions_free(&shared->sources);
}

static bool find_variant(const void *values, const char *path, int number, const char **output) {
    const CaptionTable *table = &((const Shared *)values)->sources.table;
    const CaptionRow *row = table->rows ? caption_table_find(table, path, number) : NULL;
    *output = row && *row->output ? row->output : NULL;
    return row;
}

static StateKey layout_key(const FrameJob *job) {
    const CaptionRow *row = captions_row(&((const Shared *)job->shared)->sources, job);
    const CaptionParams *params = job->params;
    return (StateKey){{job->in_size.width, job->in_size.height, job->host->has_sweep ? job->index : 0,
                       params->template || params->captions.name
                           ? random_key_of_text(row ? (uint64_t)row->index : 0, captions_input_name(job))
                           : 0,
                       params->subtitles.name ? subtitles_key(params->subtitles.subtitles, job->input_start) : 0,
                       params->template ? (uint64_t)job->info->provenance.date.clock : 0}};
}

static void warn_of_layout(const FrameJob *job, const CaptionLayout *layout, const CaptionLook *look) {
    for (int i = 0; i < layout->count; i++) {
        const Typeset *typeset = &layout->captions[i].typeset;
        typeset_warn_of_missing(typeset);
        if (typeset->size < look->font_size)
            log_note("%s: warning: the caption does not fit at --font-size %g, so it is set at %.1f",
                     job->label ? job->label : "input", look->font_size, typeset->size);
    }
}

static bool make_layout(const FrameJob *job, Error *error) {
    const Shared *shared = job->shared;
    CaptionLook look = settle_look(job->params, job->host->options);
    CaptionLayout *layout = job->state;
    if (!captions_add(layout, &shared->sources, job, look.style, error) ||
        !layout_arrange(layout, job->in_size, &look, shared->font, error))
        return false;
    if (job->first || !job->host->has_sweep)
        warn_of_layout(job, layout, &look);
    return layout_render_text(layout, &look, error);
}

static void free_layout(void *state) {
    layout_free(state);
}

static bool render(FrameJob *job, Error *error) {
    CaptionLook look = settle_look(job->params, job->host->options);
    RevealProgress progress = {1, 1, 1};
    if (look.reveal != REVEAL_NONE)
        progress = (RevealProgress){frame_job_revealed(job), captions_cues_revealed(job, true),
                                    captions_cues_revealed(job, false)};
    return frame_job_take_input(job, error) && layout_draw(job->state, &look, progress, job->out, error);
}

const Effect lolcaption_effect = {
    .command = {"lolcaption", "Put captions that always fit on a picture, an animation or a folder of them.",
                "lolcaption --top 'i can has' --bottom 'cheezburger?' photo.jpg > lol.jpg", .options = options,
                .main_options = "top bottom text style font-size color", .params_size = sizeof(CaptionParams),
                .check = check},
    .shared_size = sizeof(Shared),
    .open = open_effect,
    .close = close_effect,
    .find_variant = find_variant,
    .state_size = sizeof(CaptionLayout),
    .state_key = layout_key,
    .prepare = make_layout,
    .free_state = free_layout,
    .render = render,
};
