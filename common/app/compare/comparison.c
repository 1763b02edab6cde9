#include "app/compare/comparison.h"

#include "app/compare/sheet_clip.h"
#include "app/compare/values.h"
#include "app/edit/footage.h"
#include "app/picture_outputs.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "engine/cache.h"
#include "engine/listener.h"
#include "engine/shape.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { OPTION_NAME_SIZE = 96, TITLE_SIZE = OPTION_NAME_SIZE + COMPARED_VALUE_SIZE };

typedef struct {
    char name[OPTION_NAME_SIZE];
    ComparedValues values;
    PictureRun *variants[COMPARED_MAX_VALUES];
    char titles[COMPARED_MAX_VALUES][TITLE_SIZE]; // the name and a value
    int count;
    bool shows_name; // in the labels, where the values alone would not say what they are
} Comparison;

// The input is heard and shaped once for all the variants.
static Clip *share_input(const PictureRun *run, Clip *input, Error *error) {
    SoundFormat sound = {0};
    if (chain_listens(&run->chain) && !clip_open_sound(input, SOUND_FOR_FOLLOWERS, &sound, error)) {
        clip_release(input);
        return NULL;
    }
    if (sound.channels > 0)
        input = listener_clip(input, error);
    MovingOptions options = {run->options.stage, {&run->settings, input ? input->count : 0, run->common.seed}};
    return cache_clip(shape_clip(input, options.values.shape, &options, false, error), 0, error);
}

static Clip *apply_variants(PictureRun *run, Clip *input, Subject subject, Error *error) {
    const Comparison *comparison = run->apply_context;
    SheetCell cells[COMPARED_MAX_VALUES];
    input = share_input(run, input, error);
    if (!input)
        return NULL;
    for (int i = 0; i < comparison->count; i++) {
        const char *title = comparison->titles[i];
        cells[i] = (SheetCell){chain_clip(&comparison->variants[i]->chain, clip_ref(input), subject, error),
                               comparison->shows_name ? title : title + strlen(comparison->name) + 1, title};
        if (cells[i].clip)
            continue;
        while (i > 0)
            clip_release(cells[--i].clip);
        clip_release(input);
        return NULL;
    }
    const Chain *first = &comparison->variants[0]->chain;
    return sheet_clip(input, first->plan.reads_input && !first->stages[0]->effect->is_generator, cells,
                      comparison->count, error);
}

static bool add_variant(Comparison *comparison, const PictureRun *run, const ChainLoader *loader, const char *value,
                        Error *error) {
    PictureRun *variant = variant_open(run, loader, comparison->name, value, error);
    if (!variant)
        return false;
    if (comparison->count > 0 && variant->chain.plan.reads_input != comparison->variants[0]->chain.plan.reads_input) {
        picture_run_end(variant, false, error);
        return FAIL_USAGE(error, "it differs from the first in whether it reads a picture");
    }
    char *title = stpcpy(comparison->titles[comparison->count], comparison->name);
    snprintf(title, COMPARED_VALUE_SIZE + 1, " %s", value);
    comparison->variants[comparison->count++] = variant;
    return true;
}

// Where the user named no values, those that do not go with the other options are left out.
static bool open_variants(Comparison *comparison, const PictureRun *run, const ChainLoader *loader, bool is_lenient,
                          Error *error) {
    for (int i = 0; i < comparison->values.count; i++) {
        const char *value = comparison->values.items[i];
        if (add_variant(comparison, run, loader, value, error))
            continue;
        bool is_last_hope = comparison->count == 0 && i == comparison->values.count - 1;
        if (!is_lenient || is_last_hope || error->kind != ERROR_USAGE)
            return FAIL_IN(error, "%s %s", comparison->name, value);
        log_note("%s %s is left out: %s", comparison->name, value, error->text);
    }
    return true;
}

static bool open_comparison(Comparison *comparison, const PictureRun *run, const ChainLoader *loader, Error *error) {
    const char *text = run->options.compare + strspn(run->options.compare, "-");
    const char *values = strchr(text, '=');
    snprintf(comparison->name, sizeof comparison->name, "%.*s", (int)strcspn(text, "="), text);
    const Option *option = variant_find_option(run, comparison->name, &(int){0});
    if (!option)
        return FAIL_USAGE(error, "--compare: '%s' is no option that shapes the picture; try '%s --help'",
                          comparison->name, run->settings.command->name);
    comparison->shows_name = !option->choices;
    return compared_values_list(&comparison->values, option, values ? values + 1 : NULL, error) &&
           open_variants(comparison, run, loader, !values, error);
}

// The run's own stages stay closed. It reads what the first variant does, and learns what any of them needs.
static void stand_for_variants(PictureRun *run, const Comparison *comparison) {
    const PictureRun *first = comparison->variants[0];
    Chain *chain = &run->chain;
    run->output = first->output;
    run->output.options = &run->options;
    run->output.still_format = format_by_extension("png");
    run->batch_extensions = first->batch_extensions;
    run->apply = apply_variants;
    run->apply_context = comparison;
    chain->context = first->chain.context;
    chain->plan = first->chain.plan;
    chain->inputs = first->chain.inputs;
    for (int i = 0; i < comparison->count; i++)
        chain_join_needs(chain, &comparison->variants[i]->chain);
}

// A sheet that is one picture shows the best of a video's samples, with a liking for its middle.
static bool choose_frame(PictureRun *run, Error *error) {
    enum { SAMPLES = 12 };
    MediaOptions *options = &run->options;
    char output[PATH_MAX];
    sink_file_name(run->common.output, output);
    const Format *format = run->output.format ? run->output.format : format_by_extension(text_extension(output));
    bool is_one =
        format ? format->capacity == HOLDS_ONE_FRAME && !strchr(output, '%') : sink_is_terminal(run->common.output);
    if (!is_one || run->common.out_dir || run->chain.inputs.count != 1 || !run->chain.plan.reads_input ||
        options->frames != OPTION_UNSET || !isnan(options->duration) || options->range.to < INT_MAX ||
        options->audio.name)
        return true;
    Footage footage = {strdup(run->chain.inputs.items[0])};
    struct stat status;
    if (footage.path && stat(footage.path, &status) == 0 && S_ISREG(status.st_mode))
        footage_probe(&footage, media_options_reading(options));
    bool is_video = footage.seconds > 0, chooses = is_video && isnan(options->start);
    bool ok = !chooses || footage_survey(&footage, media_options_reading(options), footage.seconds / SAMPLES, error);
    double most = -1;
    for (int i = 0; ok && i < footage.sample_count; i++) {
        double score = footage.samples[i].rating - 0.2 * fabs(footage.samples[i].time / footage.seconds - 0.5);
        options->start = score > most ? footage.samples[i].time : options->start;
        most = fmax(most, score);
    }
    options->frames = is_video ? 1 : options->frames;
    footage_free(&footage);
    return ok;
}

bool comparison_run(PictureRun *run, const ChainLoader *loader, Error *error) {
    Comparison *comparison = memory_zeroed(1, sizeof *comparison, error);
    if (!comparison)
        return false;
    bool ok = open_comparison(comparison, run, loader, error);
    if (ok) {
        stand_for_variants(run, comparison);
        ok = choose_frame(run, error) && picture_outputs_make(run, error);
    }
    for (int i = 0; i < comparison->count; i++)
        ok = picture_run_end(comparison->variants[i], ok, error);
    free(comparison);
    return ok;
}
