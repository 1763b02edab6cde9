#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/report.h"
#include "fx/lolcaption/fonts.h"
#include "fx/lolcaption/page.h"
#include "fx/lolcaption/roster.h"
#include "fx/lolcaption/subtitles.h"
#include "io/source.h"
#include "run/image_tool.h"

#include <stdio.h>
#include <string.h>

enum { TEXT_FILE_MAX_BYTES = 16 << 20 };

typedef struct {
    Look look;
    const char *top, *bottom, *font, *subtitles, *captions;
    TextList texts;
    bool keep_case, markup, template, list_fonts;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"top", AT(top), "WORDS", "the top caption; \\n breaks a line", .letter = 't'},
    {"bottom", AT(bottom), "WORDS", "the bottom caption", .letter = 'b'},
    {"text", AT(texts), "X,Y:WORDS", "a caption placed in percent of the picture; may be repeated"},
    {"style", AT(look.style), "NAME", "the layout", .initial = "classic",
     OPTION_CHOICES("classic", "banner", "poster", "subtitle")},
    {"angle", AT(look.angle), "DEGREES", "turn the captions clockwise", .initial = "0", .min = -3600, .max = 3600},
    {"align", AT(look.align), "SIDE", "of the lines", .initial = "center", OPTION_CHOICES("left", "center", "right")},
    {"margin", AT(look.margin), "PERCENT", "of the shorter side", .initial = "3", .max = 40},
    {"font", AT(font), "FAMILY|FILE", "the face (default: Bebas Neue, or Noto by style)"},
    {"font-size", AT(look.font_size), "PIXELS", "in place of the largest that fits", .min = 1, .max = 20000},
    {"list-fonts", AT(list_fonts), NULL, "list the installed families", .unsaved = true},
    {"color", AT(look.color), "COLOUR", "of the letters (default: white; black on a banner)"},
    {"outline", AT(look.trim.outline), "PIXELS", "its width (default: 5% of the font size)", .max = 500},
    {"outline-color", AT(look.trim.outline_color), "COLOUR", "its colour", .initial = "black"},
    {"shadow", AT(look.trim.shadow_blur), "PIXELS", "its blur; 0 for none (default: 5% of the font size)", .max = 200},
    {"shadow-offset", AT(look.trim.shadow_offset), "X,Y", "in pixels", .min = -500, .max = 500},
    {"shadow-color", AT(look.trim.shadow_color), "COLOUR", "its colour", .initial = "#000000a0"},
    {"keep-case", AT(keep_case), NULL, "do not turn the words into capitals"},
    {"markup", AT(markup), NULL, "read the captions as Pango markup"},
    {"reveal", AT(look.reveal), "HOW", "bring the captions in over the frames", .initial = "none",
     OPTION_CHOICES("none", "type", "word", "pop")},
    {"subtitles", AT(subtitles), "FILE", "time the bottom caption from a .srt file"},
    {"captions", AT(captions), "FILE", "a TSV of file, top and bottom for each picture"},
    {"template", AT(template), NULL, "{name} in a caption stands for the file's name"},
    {0},
};

typedef struct {
    Style style;
    PangoFontDescription *font;
    Buffer file; // the text that the roster points into
    Subtitles subtitles;
    Roster roster;
    GPtrArray *listed_files;
} Shared;

// A sequence's page, and what it was made for.
typedef struct {
    Page page;
    const char *name;
    Buffer subtitle;
} Made;

static WordingRules rules_for(const Params *params, const Shared *shared, const char *file) {
    return (WordingRules){true, params->markup, !params->keep_case && shared->style == STYLE_CLASSIC,
                          params->template ? file : NULL};
}

// Returns the words, or NULL.
static const char *parse_placed(const char *text, double at[2], Error *error) {
    const char *colon = strchr(text, ':');
    char place[64];
    snprintf(place, sizeof place, "%.*s", colon ? (int)(colon - text) : 0, text);
    for (char *percent; (percent = strchr(place, '%'));)
        *percent = ' ';
    if (option_read_numbers(place, at, 2) == 2 && fmin(at[0], at[1]) >= 0 && fmax(at[0], at[1]) <= 100)
        return colon + 1;
    error_set(error, ERROR_USAGE, "--text takes X,Y:WORDS, with X and Y from 0 to 100, not '%.80s'", text);
    return NULL;
}

static bool check_captions(const Params *params, const WordingRules *rules, Error *error) {
    if (params->top && !wording_check(params->top, rules, error))
        return FAIL_IN(error, "--top");
    if (params->bottom && !wording_check(params->bottom, rules, error))
        return FAIL_IN(error, "--bottom");
    for (int i = 0; i < params->texts.count; i++) {
        const char *words = parse_placed(params->texts.items[i], (double[2]){0}, error);
        if (!words)
            return false;
        if (!wording_check(words, rules, error))
            return FAIL_IN(error, "--text number %d", i + 1);
    }
    return true;
}

// A batch with no operands takes the table's own files, which lie relative to it.
static bool load_roster(const Arguments *arguments, const char *path, const WordingRules *rules, Plan *plan,
                        Error *error) {
    Shared *shared = plan->shared;
    if (!source_load_text(path, TEXT_FILE_MAX_BYTES, &shared->file, error))
        return false;
    if (!roster_parse(&shared->roster, (char *)shared->file.data, rules, error))
        return FAIL_IN(error, "%s", source_name(path));
    if (arguments->operand_count > 0)
        return true;
    shared->listed_files = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < shared->roster.rows->len; i++) {
        const char *file = ((const RosterRow *)shared->roster.rows->pdata[i])->file;
        g_ptr_array_add(shared->listed_files,
                        g_strdup_printf("%.*s%s", *file == '/' ? 0 : (int)(text_base_name(path) - path), path, file));
    }
    plan->operands = (char **)shared->listed_files->pdata, plan->operand_count = (int)shared->listed_files->len;
    return true;
}

static bool load_subtitles(Shared *shared, const char *path, Error *error) {
    return source_load_text(path, TEXT_FILE_MAX_BYTES, &shared->file, error) &&
           (subtitles_parse(&shared->subtitles, (char *)shared->file.data, error) ||
            FAIL_IN(error, "%s", source_name(path)));
}

static bool start(const Arguments *arguments, const void *values, Plan *plan, Error *error) {
    const Params *params = values;
    if (params->list_fonts)
        return fonts_list(&plan->answer, error);
    Shared *shared = plan->shared = memory_zeroed(1, sizeof *shared, error);
    if (!shared || !arguments_exclusive(arguments, "subtitles", "bottom", error) ||
        !arguments_exclusive(arguments, "subtitles", "captions", error))
        return false;
    shared->style = params->subtitles && !arguments_given(arguments, "style") ? STYLE_SUBTITLE : params->look.style;
    if (params->subtitles && (shared->style == STYLE_BANNER || shared->style == STYLE_POSTER))
        return FAIL_USAGE(error, "--subtitles needs --style classic or subtitle, which keep the picture's size");
    plan->needs_length = params->look.reveal != REVEAL_NONE;
    plan->has_memory = plan->needs_length || params->subtitles;
    WordingRules rules = rules_for(params, shared, "name");
    return check_captions(params, &rules, error) &&
           (!params->captions || load_roster(arguments, params->captions, &rules, plan, error)) &&
           (!params->subtitles || load_subtitles(shared, params->subtitles, error)) &&
           (shared->font =
                fonts_find(params->font ? params->font : style_font(shared->style, params->keep_case), error));
}

static bool add_caption(Page *page, Place place, const double at[2], const char *source, const WordingRules *rules,
                        Error *error) {
    Wording wording = {0};
    if (!source || wording_prepare(&wording, source, rules, error))
        return !source || page_add(page, place, at, &wording, error);
    wording_free(&wording);
    return false;
}

static bool add_captions(const Shot *shot, const char *subtitle, Page *page, Error *error) {
    const Params *params = shot->params;
    const Shared *shared = shot->shared;
    WordingRules rules = rules_for(params, shared, strcmp(shot->name, "-") == 0 ? "" : shot->name);
    const char *top = params->top, *bottom = params->bottom;
    if (params->captions) {
        const RosterRow *row = roster_find(&shared->roster, shot->name);
        if (!row && !top && !bottom)
            return FAIL(error, "%s has no row for it", params->captions);
        top = row && *row->top ? row->top : top, bottom = row && *row->bottom ? row->bottom : bottom;
    } else if (!top && !bottom && !params->subtitles && params->texts.count == 0) {
        top = "Top text", bottom = "Bottom text";
    }
    bool ok = add_caption(page, PLACE_TOP, NULL, top, &rules, error) &&
              add_caption(page, PLACE_BOTTOM, NULL, bottom, &rules, error) &&
              add_caption(page, PLACE_BOTTOM, NULL, subtitle, &(WordingRules){.capitals = rules.capitals}, error);
    for (int i = 0; ok && i < params->texts.count; i++) {
        double at[2];
        const char *words = parse_placed(params->texts.items[i], at, error);
        ok = add_caption(page, PLACE_FREE, at, words, &rules, error);
    }
    return ok;
}

static void warn_of_page(const Shot *shot, const Page *page, const Look *look) {
    for (int i = 0; i < page_count(page); i++) {
        const Typeset *typeset = &page_captions(page)[i].typeset;
        char character[8] = {0};
        g_unichar_to_utf8(typeset->missing, character);
        if (typeset->missing)
            report("warning: no font has U+%04X (%s)", typeset->missing, character);
        if (typeset->size < look->font_size)
            report("%s: warning: the caption does not fit at --font-size %g, so it is set at %.1f",
                   source_name(shot->name), look->font_size, typeset->size);
    }
}

static Look look_of(const Shot *shot) {
    Look look = ((const Params *)shot->params)->look;
    look.style = ((const Shared *)shot->shared)->style;
    look.has_color = arguments_given(shot->arguments, "color");
    if (look.trim.shadow_blur == 0 && isnan(look.trim.shadow_offset[0]))
        look.trim.shadow_color.a = 0;
    return look;
}

static bool still_serves(const Made *made, const Shot *shot, const Buffer *subtitle) {
    const Params *params = shot->params;
    return !shot->first && !arguments_first_sweep(shot->arguments) && made->page.picture.width == shot->in->width &&
           made->page.picture.height == shot->in->height &&
           (made->name == shot->name || !(params->template || params->captions)) &&
           (!subtitle->data ||
            (made->subtitle.data && strcmp((char *)subtitle->data, (char *)made->subtitle.data) == 0));
}

// Frames that run in parallel share the first one's page, and make their own only if that does not serve.
static bool render(Shot *shot, Error *error) {
    const Params *params = shot->params;
    const Shared *shared = shot->shared;
    if (shot->skipped)
        return true;
    Look look = look_of(shot);
    Made own = {0}, *made = shot->state;
    bool in_order = shot->first || params->subtitles || look.reveal != REVEAL_NONE;
    bool ok = !params->subtitles || subtitles_at(&shared->subtitles, shot->start, &own.subtitle, error);
    bool remakes = ok && !still_serves(made, shot, &own.subtitle);
    if (remakes) {
        made = in_order ? made : &own;
        page_free(&made->page);
        made->name = shot->name;
        Buffer last = made->subtitle;
        made->subtitle = own.subtitle, own.subtitle = last;
        ok = add_captions(shot, (char *)made->subtitle.data, &made->page, error) &&
             page_lay_out(&made->page, (Size){shot->in->width, shot->in->height}, &look, shared->font, error);
        if (ok && (shot->first || !arguments_first_sweep(shot->arguments)))
            warn_of_page(shot, &made->page, &look);
    }
    double progress = look.reveal == REVEAL_NONE ? 1 : shot_revealed(shot);
    ok = ok && (!(remakes || in_order) || page_ink(&made->page, &look, progress, error)) &&
         shot_take_input(shot, error) && page_print(&made->page, &look, shot->out, error);
    page_free(&own.page);
    buffer_free(&own.subtitle);
    return ok;
}

static void close_made(void *state) {
    Made *made = state;
    page_free(&made->page);
    buffer_free(&made->subtitle);
}

static void stop(void *values) {
    Shared *shared = values;
    pango_font_description_free(shared->font);
    subtitles_free(&shared->subtitles);
    roster_free(&shared->roster);
    buffer_free(&shared->file);
    if (shared->listed_files)
        g_ptr_array_free(shared->listed_files, TRUE);
    free(shared);
}

int main(int argc, char **argv) {
    static const ImageTool tool = {
        .command = {"lolcaption", "Put captions that always fit on a picture, an animation or a folder of them.",
                    "lolcaption --top 'i can has' --bottom 'cheezburger?' photo.jpg > lol.jpg", .options = options},
        .params_size = sizeof(Params),
        .state_size = sizeof(Made),
        .start = start,
        .render = render,
        .close = close_made,
        .stop = stop,
    };
    return image_tool_main(&tool, argc, argv);
}
