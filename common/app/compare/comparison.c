// The sheet is an effect like any other, whose frames come from the variants' chains. So it works on video and in
// batches.
#include "app/compare/comparison.h"

#include "app/compare/values.h"
#include "app/compare/variant.h"
#include "app/image_outputs.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"
#include "image/chart/sheet.h"
#include "run/chain.h"

#include <stdio.h>
#include <string.h>

enum { OPTION_NAME_SIZE = 96 };

typedef struct {
    char name[OPTION_NAME_SIZE];
    ComparedValues values;
    Variant *variants[COMPARED_MAX_VALUES];
    const char *labels[COMPARED_MAX_VALUES];
    int count;
    bool shows_name; // in the labels, where the values alone would not say what they are
} Comparison;

typedef struct {
    const Comparison *comparison;
} SheetParams;

typedef struct {
    Chain chains[COMPARED_MAX_VALUES];
    ChainWorker workers[COMPARED_MAX_VALUES];
    Picture picture;
    Size shape; // that the cells are made for
} SheetState;

static const Comparison *comparison_of(const void *params) {
    return ((const SheetParams *)params)->comparison;
}

static bool open_sheet(ImageSetup *setup, Error *error) {
    (void)error;
    const Comparison *comparison = comparison_of(setup->params);
    setup->plan = comparison->variants[0]->run.plan;
    setup->plan.pictures = comparison->variants[0]->run.inputs;
    setup->plan.is_sequential = true;
    setup->plan.changes_sound = false;
    for (int i = 1; i < comparison->count; i++) {
        setup->plan.needs_length |= comparison->variants[i]->run.plan.needs_length;
        setup->plan.listens |= comparison->variants[i]->run.plan.listens;
    }
    return true;
}

static bool open_chains(const FrameJob *job, Error *error) {
    const Comparison *comparison = comparison_of(job->params);
    SheetState *state = job->state;
    for (int i = 0; i < comparison->count; i++)
        if (!chain_open(&state->chains[i], &comparison->variants[i]->run, job->item, error) ||
            !chain_worker_open(&state->workers[i], &state->chains[i], error))
            return false;
    return true;
}

static void close_chains(void *data) {
    SheetState *state = data;
    for (int i = 0; i < COMPARED_MAX_VALUES; i++) {
        chain_worker_close(&state->workers[i]);
        chain_close(&state->chains[i]);
    }
    picture_free(&state->picture);
}

static bool render_variant(const FrameJob *job, int index, Error *error) {
    const StageCall *call = job->driver;
    SheetState *state = job->state;
    const ImageRun *run = state->chains[index].run;
    ChainInput input = *call->input;
    input.is_spare = false;
    input.takes_jpeg = false;
    if (!run->stages[0].effect->takes_jpeg || !input_shape_keeps(&run->stages[0].options.shape, input.size))
        input.jpeg = NULL;
    return chain_take_side_frames(&state->workers[index], &input.slot, error) &&
           chain_render(&state->workers[index], &input, &state->picture, error);
}

static bool render_sheet(FrameJob *job, Error *error) {
    const Comparison *comparison = comparison_of(job->params);
    SheetState *state = job->state;
    int columns = (int)ceil(sqrt(comparison->count));
    Sheet sheet;
    for (int i = 0; i < comparison->count; i++) {
        char label[OPTION_NAME_SIZE + COMPARED_VALUE_SIZE];
        snprintf(label, sizeof label, "%s%s%s", comparison->shows_name ? comparison->name : "",
                 comparison->shows_name ? " " : "", comparison->labels[i]);
        if (!render_variant(job, i, error))
            return FAIL_IN(error, "%s %s", comparison->name, comparison->labels[i]);
        if (job->skipped)
            continue;
        if (state->shape.width == 0)
            state->shape = job->in_size.width && !comparison->variants[0]->run.stages[0].effect->is_generator
                               ? job->in_size
                               : frame_size(&state->picture.frame);
        if (i == 0 &&
            !sheet_begin(&sheet, job->out, (Size){columns, divide_up(comparison->count, columns)}, state->shape, error))
            return false;
        if (!sheet_place(&sheet, i, &state->picture.frame, label, error))
            return false;
    }
    return true;
}

static const Option no_options[] = {{0}};

// It takes a JPEG so that its variants can.
static const ImageEffect sheet_effect = {
    .command = {"sheet", .options = no_options, .params_size = sizeof(SheetParams)},
    .takes_jpeg = true,
    .open = open_sheet,
    .state_size = sizeof(SheetState),
    .prepare = open_chains,
    .free_state = close_chains,
    .render = render_sheet,
};

// Where the user named no values, those that do not go with the other options are left out.
static bool open_variants(Comparison *comparison, const ImageRun *run, const ChainChoice *chains, bool is_lenient,
                          Error *error) {
    for (int i = 0; i < comparison->values.count; i++) {
        const char *value = comparison->values.items[i];
        Variant *variant = memory_zeroed(1, sizeof *variant, error);
        if (!variant)
            return false;
        bool ok = variant_open(variant, run, chains, comparison->name, value, error);
        if (ok && comparison->count > 0 &&
            variant->run.plan.reads_input != comparison->variants[0]->run.plan.reads_input)
            ok = FAIL_USAGE(error, "it differs from the first in whether it reads a picture");
        if (ok) {
            comparison->labels[comparison->count] = value;
            comparison->variants[comparison->count++] = variant;
            continue;
        }
        variant_close(variant);
        free(variant);
        bool is_last_hope = comparison->count == 0 && i == comparison->values.count - 1;
        if (!is_lenient || is_last_hope || error->kind != ERROR_USAGE)
            return FAIL_IN(error, "%s %s", comparison->name, value);
        log_note("%s %s is left out: %s", comparison->name, value, error->text);
    }
    return true;
}

static bool open_comparison(Comparison *comparison, const ImageRun *run, const ChainChoice *chains, Error *error) {
    const char *text = run->options.compare + strspn(run->options.compare, "-");
    const char *values = strchr(text, '=');
    snprintf(comparison->name, sizeof comparison->name, "%.*s", (int)strcspn(text, "="), text);
    Option of_chains = {comparison->name, OPTION_TEXT, .choices = chains ? chains->names : NULL};
    const Option *option = chains ? &of_chains : variant_find_option(run, comparison->name, &(int){0});
    if (!option)
        return FAIL_USAGE(error, "--compare: '%s' is no option that shapes the picture; try '%s --help'",
                          comparison->name, run->settings->command->name);
    comparison->shows_name = !option->choices;
    return compared_values_list(&comparison->values, option, values ? values + 1 : NULL, error) &&
           open_variants(comparison, run, chains, !values, error);
}

static bool draw_sheets(const Comparison *comparison, const ImageRun *original, Stage *stage, Error *error) {
    ImageRun run = {.stages = stage,
                    .stage_count = 1,
                    .settings = original->settings,
                    .common = original->common,
                    .options = original->options};
    for (int i = 0; i < comparison->count; i++) {
        const ImageRun *variant = &comparison->variants[i]->run;
        run.swept = variant->swept ? variant->swept : run.swept;
        run.followed = variant->followed ? variant->followed : run.followed;
    }
    // The variants have been checked with these, and they do the mixing.
    run.options.stage.mix = (MixOptions){.opacity = NAN};
    stage->effect = &sheet_effect;
    bool ok = instance_begin(&stage->instance, &sheet_effect.command, error);
    if (ok)
        *(SheetParams *)stage->instance.params = (SheetParams){comparison};
    return image_run_close(&run, ok && image_run_open(&run, error) && image_outputs_make(&run, error), error);
}

bool comparison_run(const ImageRun *run, const ChainChoice *chains, Error *error) {
    Comparison *comparison = memory_zeroed(1, sizeof *comparison, error);
    Stage *stage = memory_zeroed(1, sizeof *stage, error);
    bool ok = comparison && stage && open_comparison(comparison, run, chains, error) &&
              draw_sheets(comparison, run, stage, error);
    for (int i = 0; comparison && i < comparison->count; i++) {
        variant_close(comparison->variants[i]);
        free(comparison->variants[i]);
    }
    free(comparison);
    free(stage);
    return ok;
}
