#include "fx/kinetext/effect.h"

#include "base/log.h"
#include "base/text.h"
#include "effect/words.h"
#include "fx/kinetext/film.h"
#include "fx/kinetext/layouts.h"
#include "fx/kinetext/params.h"
#include "fx/kinetext/timing.h"
#include "image/shadow.h"
#include "image/text/fonts.h"

#include <string.h>

enum { TEXT_MAX_BYTES = 100000 };

#define FASTEST_READING 600 // words a minute
#define SHADOW_SIGMA 0.012  // of the side of a square as large as the layer
#define WORK_BYTES_PER_PIXEL 24

#define AT(field) OPTION_AT(KinetextParams, field)
static const Option options[] = {
    {"input", AT(input), "FILE", "read the text from FILE", .letter = 'i', .unsaved = true, .asset = ASSET_TEXT,
     .max_bytes = TEXT_MAX_BYTES},
    {"subtitles", AT(subtitles), "FILE", "take the text and its timing from a .srt, .vtt, .ass or .lrc file",
     .asset = ASSET_SUBTITLES, .excludes = "input"},
    {"size", AT(size), "WxH", "of the picture", .initial = "1280x720", .min = 1, .max = FRAME_MAX_SIDE,
     .unit = UNIT_PIXELS},
    {"style", AT(style), "NAME", "the type and how it moves", .initial = "bold", .choices = text_style_names},
    {"reading-speed", AT(reading_speed), "WORDS", "a minute, within a phrase", .initial = "220", .min = 20,
     .max = FASTEST_READING, .fixed = true, .unit = UNIT_WORDS_PER_MINUTE},
    {"palette", AT(palette), "NAME|FILE", "the background first: colours parted by commas, a file or one of",
     .choices = ink_palette_names},
    {"color", AT(color), "COLOUR", "of ordinary words"},
    {"accent", AT(accent), "COLOUR", "of the weightiest words"},
    {"background", AT(background), "COLOUR", "behind them; it may be transparent"},
    {"font", AT(font), "FAMILY|FILE", "the face (default: by style)", .asset = ASSET_FONT},
    {"list-fonts", AT(list_fonts), NULL, "list the installed families", .unsaved = true, .print = fonts_list},
    {"keep-case", AT(keep_case), NULL, "do not turn the words into capitals"},
    {"language", AT(language), "TAG", "of the words, for their capitals: tr or az dot the i"},
    {"halo", AT(halo), "SHARE", "darken round the words, on a clear ground", .initial = "0", .max = 1,
     .unit = UNIT_SHARE},
    {"motion-blur", AT(motion_blur), "SHARE", "of each frame's time that motion is blurred over", .initial = "0.5",
     .max = 1, .unit = UNIT_SHARE},
    {0},
};

typedef struct {
    Story story; // its words and their times
    StoryLayouts layouts;
    Palette palette;
    bool fills_length; // the story is stretched to the length that the user gave, or that the stage shows for
} Shared;

typedef struct {
    const Story *story; // set in type for the frame
    FilmWords words;
} KinetextState;

static bool read_palette(const EffectHost *host, const char *name, Palette *palette, Error *error) {
    if (inks_parse_palette(palette, name))
        return true;
    Asset file = {0};
    bool ok = host->read(host, (AssetRequest){ASSET_PALETTE, name}, &file, error);
    if (ok) {
        *palette = *file.palette;
    } else if (!strpbrk(name, "./")) {
        char names[128];
        text_join(names, sizeof names, ink_palette_names, ", ");
        error_set(error, ERROR_USAGE, "--palette takes colours parted by commas, a file or one of %s, not '%.80s'",
                  names, name);
    }
    asset_free(&file);
    for (int i = 0; i < palette->count; i++)
        palette->colors[i].a = 255;
    return ok;
}

static bool read_text(Story *story, const char *text, double reading_speed, Error *error) {
    const char *fault;
    if (!g_utf8_validate(text, -1, &fault))
        return FAIL_USAGE(error, "the text is not valid UTF-8 at byte %td", fault - text + 1);
    if (strlen(text) > TEXT_MAX_BYTES)
        return FAIL_USAGE(error, "the text is over the limit of %d bytes", TEXT_MAX_BYTES);
    return timing_read_text(story, text, reading_speed, error);
}

static bool read_story(const EffectSetup *setup, Story *story, Error *error) {
    const KinetextParams *params = setup->params;
    const Subtitles *subtitles = params->subtitles.subtitles;
    if (setup->host->operands.count > 0 && (subtitles || params->input.name))
        return FAIL_USAGE(error, "give words or --%s, not both", subtitles ? "subtitles" : "input");
    if (subtitles) {
        size_t bytes = 0;
        for (int i = 0; i < subtitles->count; i++)
            bytes += strlen(subtitles->cues[i].text);
        if (bytes > TEXT_MAX_BYTES)
            return FAIL(error, "%s: its text is over the limit of %d bytes", params->subtitles.label, TEXT_MAX_BYTES);
        return timing_read_subtitles(story, subtitles, params->reading_speed, error);
    }
    if (params->input.name)
        return read_text(story, asset_text(&params->input), params->reading_speed, error);
    Asset words = {0};
    bool ok = words_read(setup->host, ' ', TEXT_MAX_BYTES, &words, error) &&
              read_text(story, asset_text(&words), params->reading_speed, error);
    asset_free(&words);
    return ok;
}

static bool open_effect(EffectSetup *setup, Error *error) {
    const KinetextParams *params = setup->params;
    Shared *shared = setup->shared;
    shared->layouts = STORY_LAYOUTS_EMPTY;
    bool is_layer = setup->host->has_picture_below;
    const char *palette = params->palette ? params->palette : text_styles[params->style].palette;
    if (!read_palette(setup->host, palette, &shared->palette, error) || !read_story(setup, &shared->story, error))
        return false;
    if (shared->story.block_count == 0)
        return FAIL_USAGE(error, "there are no words; give them as arguments, with --input, or on standard input");
    shared->fills_length = (setup->has_length || is_layer) && !params->subtitles.name &&
                           !OPTION_GIVEN(setup->host->options, KinetextParams, reading_speed);
    setup->plan.frames = (int)clamp(ceil(shared->story.seconds * DEFAULT_FPS), 2, INT_MAX);
    setup->plan.seconds = shared->story.seconds;
    setup->plan.may_be_still = true;
    setup->plan.listens = true;
    setup->plan.length_use = shared->fills_length ? LENGTH_WANTED : LENGTH_UNUSED;
    return is_layer || story_layouts_get(&shared->layouts, &shared->story, params, setup->host->seed, error);
}

static void close_effect(void *shared) {
    story_free(&((Shared *)shared)->story);
    story_layouts_free(&((Shared *)shared)->layouts);
}

static void make_layer(void *values, const OptionStates *states, Size size) {
    KinetextParams *params = values;
    if (!OPTION_GIVEN(states, KinetextParams, size))
        params->size = size;
    if (!OPTION_GIVEN(states, KinetextParams, background))
        params->background = (Color){0};
}

static TextFilm film_of(const FrameJob *job, const Story *story) {
    const KinetextParams *params = job->params;
    const Shared *shared = job->shared;
    const OptionStates *states = job->host->options;
    double stretch =
        shared->fills_length && job->span.count > 0 ? job->span.count * job->seconds / shared->story.seconds : 1;
    return (TextFilm){{story, &text_styles[params->style], params->size, stretch, job->host->seed},
                      &shared->palette,
                      job->is_layer || OPTION_GIVEN(states, KinetextParams, background) ? &params->background : NULL,
                      OPTION_GIVEN(states, KinetextParams, color) ? &params->color : NULL,
                      OPTION_GIVEN(states, KinetextParams, accent) ? &params->accent : NULL};
}

// Subtitles go by the sound's clock, whose beginning the user may have cut.
static double time_of(const FrameJob *job) {
    const KinetextParams *params = job->params;
    return params->subtitles.name ? job->input_start : job->start - job->span.start;
}

static bool is_still(const FrameJob *job) {
    return job->count == 1 && time_of(job) == 0;
}

static StateKey block_key(const FrameJob *job) {
    TextFilm film = film_of(job, &((const Shared *)job->shared)->story);
    return (StateKey){{(uint64_t)motion_block_at(&film.plan, time_of(job))}};
}

// Letters beside an emoji are drawn in the run's first colours, whichever frame asks for them.
static bool prepare_words(const FrameJob *job, Error *error) {
    KinetextParams first;
    job->params_at(job, 0, &first);
    FrameJob at_first = *job;
    at_first.params = &first;
    Shared *shared = (Shared *)job->shared;
    KinetextState *state = job->state;
    state->story = story_layouts_get(&shared->layouts, &shared->story, job->params, job->host->seed, error);
    if (!state->story)
        return false;
    TextFilm film = film_of(&at_first, state->story);
    if (is_still(job))
        return true;
    if (job->first && first.reading_speed / film.plan.stretch > FASTEST_READING)
        log_note("warning: the words go by too fast to be read; they need about %.1f seconds",
                 film.plan.story->seconds);
    return film_prepare_words(&state->words, &film, motion_block_at(&film.plan, time_of(job)), error);
}

static void free_words(void *state) {
    film_free_words(&((KinetextState *)state)->words);
}

static Size output_size(const FrameJob *job) {
    const KinetextParams *params = job->params;
    return params->size;
}

static double work_bytes(const FrameJob *job) {
    return size_area(output_size(job)) * WORK_BYTES_PER_PIXEL;
}

static bool render(FrameJob *job, Error *error) {
    const KinetextParams *params = job->params;
    const KinetextState *state = job->state;
    TextFilm film = film_of(job, state->story);
    bool ok = is_still(job)
                  ? film_draw_still(job->out, &film, error)
                  : film_draw_moment(job->out, &film, &state->words, time_of(job), params->motion_blur * job->seconds,
                                     job->music ? job->music->signals[MUSIC_BEAT] : 0, error);
    if (!ok || params->halo == 0 || job->out->channels == 3)
        return ok;
    return shadow_add(job->out, SHADOW_SIGMA * sqrt(size_area(params->size)), (float)params->halo, error);
}

const Effect kinetext_effect = {
    .command = {"kinetext-render", "Animate plain text or lyrics as kinetic typography.",
                "kinetext-render --size 480x270 'Say it like you *mean* it, and they will listen.' -o words.gif",
                "[WORD]...", .options = options, .main_options = "style palette reading-speed",
                .params_size = sizeof(KinetextParams)},
    .is_generator = true,
    .shared_size = sizeof(Shared),
    .open = open_effect,
    .close = close_effect,
    .state_size = sizeof(KinetextState),
    .state_key = block_key,
    .prepare = prepare_words,
    .free_state = free_words,
    .make_layer = make_layer,
    .output_size = output_size,
    .work_bytes = work_bytes,
    .render = render,
};
