#include "engine/stage.h"

#include "base/memory.h"

#define AT(field) OPTION_AT(StageValues, field)
static const Option seed_option[] = {
    {"seed", AT(seed), "N|random", "seed for this stage", .initial = "1", .letter = 's'},
    {0},
};
static const Option config_option[] = {
    {"config", AT(config), "FILE", "read this stage's options", .unsaved = true},
    {0},
};
static const Option operand_option[] = {
    {"operand", AT(operands), "WORD", "as on the tool's own command line; repeatable"},
    {0},
};

bool stage_values_add(Settings *settings, StageValues *values, Error *error) {
    return stage_options_add(settings, &values->options, error) &&
           settings_add(settings, seed_option, GROUP_COMMON, values, error);
}

bool stage_values_check(const StageValues *values, const ChainContext *context, bool has_input, Error *error) {
    if (!stage_options_check(&values->options, has_input, error))
        return false;
    const char *matte = mix_matte_file(&values->options.mix);
    if (!matte)
        return true;
    const Option named = {"matte", .choices = matte_names};
    Asset asset;
    bool ok =
        context->services.read(context->services.context, &(AssetRequest){ASSET_GROUND, matte}, &named, &asset, error);
    asset_free(&asset);
    return ok ||
           FAIL_USAGE(
               error,
               "--matte takes a file, bright, dark, ellipse, face, motion, key:COLOUR or box:X,Y,W,H, not '%.80s'",
               matte);
}

Stage *stage_new(const Effect *effect, Error *error) {
    Stage *stage = memory_zeroed(1, sizeof *stage, error);
    if (!stage)
        return NULL;
    Settings *settings = &stage->instance.settings;
    stage->effect = effect;
    if (instance_begin(&stage->instance, &effect->command, error) && stage_values_add(settings, &stage->own, error) &&
        settings_add(settings, config_option, GROUP_COMMON, &stage->own, error) &&
        settings_add(settings, effect->is_generator ? operand_option : NULL, GROUP_COMMON, &stage->own, error))
        return stage;
    stage_free(stage);
    return NULL;
}

void stage_free(Stage *stage) {
    stage_close(stage);
    instance_free(&stage->instance);
    free(stage);
}

bool stage_blame(const Stage *stage, const ChainContext *context, Error *error) {
    instance_advise(&stage->effect->command, error);
    if (!context->whole_command)
        error_prefix(error, "%s", stage->effect->command.name);
    return false;
}

static bool is_given(const Stage *stage, const char *name) {
    return setting_is_given(settings_find(&stage->instance.settings, name));
}

// The operands outside the chain are a first stage's, unless it is a generator that is plainly meant to lie over them.
// Returns whether the stage follows a picture.
static bool choose_operands(Stage *stage, const StagePlace *place) {
    TextList own = stage->own.operands.count > 0 ? stage->own.operands : stage->instance.settings.operands;
    TextList outer = place->context->operands;
    bool is_laid = mix_is_used(&stage->own.options.mix) || place_option_given(&stage->own.options.place);
    bool lies_over_them = stage->effect->is_generator && outer.count > 0 && (own.count > 0 || is_laid);
    bool has_picture_below = !place->is_first || lies_over_them || place->context->has_picture;
    stage->instance.host.operands = has_picture_below || own.count > 0 ? own : outer;
    return has_picture_below;
}

static bool open_effect(Stage *stage, const StagePlace *place, Error *error) {
    const Effect *effect = stage->effect;
    const ChainContext *context = place->context;
    EffectHost *host = &stage->instance.host;
    bool follows_picture = stage->follows_picture = choose_operands(stage, place);
    const Option *ground_option;
    stage->ground = instance_ground(&stage->instance, &ground_option);
    host->seed = is_given(stage, "seed") ? stage->own.seed : place->chain_values->seed;
    host->has_picture_below = follows_picture || stage->ground;
    host->is_batch = context->is_batch;
    host->whole_command = context->whole_command;
    host->has_sweep |= settings_first_sweep(place->chain_settings) != NULL;
    host->has_timed_sweep |= settings_have_timed_sweep(place->chain_settings);
    stage->setup = (EffectSetup){.host = host,
                                 .params = stage->instance.params,
                                 .shared = memory_zeroed(1, effect->shared_size, error),
                                 .has_length = context->has_length,
                                 .has_audio = context->has_audio,
                                 .text_format = place->is_last ? context->text_format : NULL,
                                 .plan.reads_input = !effect->is_generator};
    const EffectPlan *plan = &stage->setup.plan;
    if (!stage->setup.shared || (effect->open && !effect->open(&stage->setup, error)))
        return false;
    stage->is_layer = stage->ground || plan->clip.layer_file || (follows_picture && !plan->reads_input);
    if (plan->reads_input && follows_picture && host->operands.count > 0)
        return FAIL_USAGE(error, "it reads the chain's picture, not '%.80s'; name files outside the quotes",
                          host->operands.items[0]);
    if (stage->ground && context->is_batch && !follows_picture && !plan->reads_input)
        return FAIL_USAGE(error, "--%s makes one output; name it with -o, not -d", ground_option->name);
    return true;
}

static bool check_place(const Stage *stage, const StagePlace *place, Error *error) {
    const EffectPlan *plan = &stage->setup.plan;
    if (plan->text_extension && !place->is_last)
        return FAIL_USAGE(error, "it writes text with these options, so it must be the last stage");
    if (plan->text_extension && mix_is_used(&stage->own.options.mix))
        return FAIL_USAGE(error, "--opacity, --during, --matte and --blend-mode need a picture for output, not text");
    if (stage_changes_time(stage) && mix_is_used(&stage->own.options.mix))
        return FAIL_USAGE(error,
                          "--opacity, --during, --matte and --blend-mode need the input's frames to stay as they are");
    const char *placing = place_option_given(&stage->own.options.place);
    if (placing && (!stage->is_layer || plan->text_extension))
        return FAIL_USAGE(error, "--%s places a layer: a generator over a picture, or overlay", placing);
    if (stage->is_layer && plan->subjects.count > 1)
        return FAIL_USAGE(error, "a layer draws one subject, not %d; give each a stage of its own",
                          plan->subjects.count);
    return stage_values_check(&stage->own, place->context, plan->reads_input || stage->is_layer, error);
}

bool stage_open(Stage *stage, const StagePlace *place, Error *error) {
    EffectInstance *instance = &stage->instance;
    stage->context = place->context;
    stage->chain_settings = place->chain_settings;
    stage->chain_values = place->chain_values;
    instance->settings.dpi = place->context->dpi;
    if (!settings_finish(&instance->settings, error) || !settings_check_paper(&instance->settings, error))
        return false;
    if (!instance_open(instance, place->context->services, error))
        return false;
    if (!is_given(stage, "ease"))
        stage->own.options.ease = place->chain_values->options.ease;
    if (!instance->has_printed && !open_effect(stage, place, error))
        return false;
    return instance->has_printed || check_place(stage, place, error);
}

void stage_close(Stage *stage) {
    if (stage->setup.shared && stage->effect->close)
        stage->effect->close(stage->setup.shared);
    free(stage->setup.shared);
    stage->setup = (EffectSetup){0};
    instance_close(&stage->instance);
}
