#include "engine/chain.h"

#include "base/log.h"
#include "engine/group.h"

bool chain_begin(Chain *chain, Error *error) {
    static const Command command = {"chain"};
    return settings_begin(&chain->settings, &command, NULL, error) &&
           stage_values_add(&chain->settings, &chain->values, error);
}

void chain_free(Chain *chain) {
    while (chain->stage_count > 0)
        stage_free(chain->stages[--chain->stage_count]);
    settings_free(&chain->settings);
}

Stage *chain_add(Chain *chain, const Effect *effect, Error *error) {
    if (!effect)
        return NULL;
    int tools = effect != &group_effect;
    for (int i = 0; i < chain->stage_count; i++)
        tools += !stage_is_head(chain->stages[i]);
    if (tools > CHAIN_MAX_TOOLS || chain->stage_count == CHAIN_MAX_STAGES) {
        error_set(error, ERROR_USAGE, "a chain has at most %d stages", CHAIN_MAX_TOOLS);
        return NULL;
    }
    Stage *stage = stage_new(effect, error);
    if (stage)
        chain->stages[chain->stage_count++] = stage;
    return stage;
}

static bool open_stage(Chain *chain, int index, Error *error) {
    Stage *stage = chain->stages[index];
    StagePlace place = {&chain->context, &chain->settings, &chain->values, index == 0, index == chain->stage_count - 1};
    return stage_open(stage, &place, error) || stage_blame(stage, &chain->context, error);
}

// Once a stage has changed the frames, the number of the input's no longer matters.
static void note_sweeps(Chain *chain, const Settings *settings) {
    if (!chain->swept && !chain->changes_time)
        chain->swept = settings_needing(settings, NEED_COUNT);
    if (!chain->followed)
        chain->followed = settings_needing(settings, NEED_SOUND);
}

// A first stage that lies over a ground, and has nothing else to read, takes that ground as the chain's input.
static void choose_inputs(Chain *chain) {
    const Stage *first = chain->stages[0];
    const EffectPlan *plan = &first->setup.plan;
    chain->inputs = first->instance.host.operands;
    if (plan->reads_input && plan->subjects.count > 0)
        chain->inputs = plan->subjects;
    else if (first->follows_picture)
        chain->inputs = chain->context.operands;
    else if (first->ground && !plan->reads_input)
        chain->inputs = (TextList){1, &first->ground->name};
    chain->plan.reads_input |= first->is_layer;
    if (chain->plan.reads_input)
        chain->plan.subjects = (TextList){0};
}

static void join_needs(EffectPlan *plan, const EffectPlan *other) {
    plan->length_use = other->length_use > plan->length_use ? other->length_use : plan->length_use;
    plan->listens |= other->listens;
}

static void join_plans(Chain *chain) {
    const Stage *first = chain->stages[0];
    const EffectPlan *last = &chain->stages[chain->stage_count - 1]->setup.plan;
    chain->plan = first->setup.plan;
    chain->plan.text_extension = last->text_extension;
    chain->plan.text_is_document = last->text_is_document;
    chain->plan.clip.gives_one_picture = last->clip.gives_one_picture;
    if (first->follows_picture) {
        chain->plan.frames = 0;
        chain->plan.seconds = 0;
    }
    chain->swept = chain->followed = NULL;
    chain->layer_seconds = 0;
    chain->layer_file = NULL;
    chain->changes_time = false;
    chain->needs_beats = settings_needing(&chain->settings, NEED_BEATS);
    chain->length_setter = NULL;
    note_sweeps(chain, &chain->settings);
    for (int i = 0; i < chain->stage_count; i++) {
        const Stage *stage = chain->stages[i];
        const EffectPlan *plan = &stage->setup.plan;
        chain->changes_time |= stage_changes_time(stage);
        chain->needs_beats |= stage_needs(stage, NEED_BEATS);
        chain->length_setter = plan->clip.sets_length ? stage : chain->length_setter;
        chain->layer_file = plan->side_file ? plan->side_file : chain->layer_file;
        chain->layer_file = plan->clip.layer_file ? plan->clip.layer_file : chain->layer_file;
        join_needs(&chain->plan, &(EffectPlan){.length_use = chain->changes_time ? LENGTH_UNUSED : plan->length_use,
                                               .listens = plan->listens});
        chain->plan.needs_still |= plan->needs_still && stage->is_layer;
        if (stage->is_layer && stage->follows_picture)
            chain->layer_seconds =
                fmax(chain->layer_seconds, plan->seconds > 0 ? plan->seconds : (double)plan->frames / DEFAULT_FPS);
        note_sweeps(chain, &stage->instance.settings);
        chain->swept = chain->swept || chain->changes_time ? chain->swept : plan->needed_by[NEED_COUNT];
        chain->followed = chain->followed ? chain->followed : plan->needed_by[NEED_SOUND];
    }
    choose_inputs(chain);
}

void chain_join_needs(Chain *chain, const Chain *other) {
    join_needs(&chain->plan, &other->plan);
    chain->needs_beats |= other->needs_beats;
    chain->swept = chain->swept ? chain->swept : other->swept;
    chain->followed = chain->followed ? chain->followed : other->followed;
    chain->layer_seconds = fmax(chain->layer_seconds, other->layer_seconds);
}

static bool is_cropped(const StageOptions *options) {
    return options->shape.aspect || options->shape.cover.width;
}

static void tell_unused_subject(const Chain *chain) {
    const StageOptions *whole = &chain->values.options;
    bool is_used =
        is_cropped(whole) || stage_options_use_subject(whole) || settings_needing(&chain->settings, NEED_SUBJECT);
    bool is_typed = !isnan(whole->subject[0]);
    for (int i = 0; i < chain->stage_count; i++) {
        const Stage *stage = chain->stages[i];
        is_used |= is_cropped(&stage->own.options) || stage_uses_subject(stage);
        is_typed |= setting_is_typed(settings_find(&stage->instance.settings, "subject"));
    }
    if (is_typed && !is_used)
        log_note("warning: --subject has no effect, since nothing is cropped or placed by it");
}

// A look lies wholly inside any that it begins in.
static bool check_groups(const Chain *chain, int first, int end, Error *error) {
    for (int i = first; i < end; i++) {
        const Stage *stage = chain->stages[i];
        if (first > 0 && (stage_changes_time(stage) || stage->setup.plan.text_extension))
            return FAIL_USAGE(error, "a look with %s in it cannot be given a strength or be mixed",
                              stage->effect->command.name);
        if (!stage_is_head(stage))
            continue;
        if (i + group_size(stage) >= end)
            return FAIL_USAGE(error, "a look takes in %d stages, and fewer follow it", group_size(stage));
        if (!check_groups(chain, i + 1, i + 1 + group_size(stage), error))
            return false;
    }
    return true;
}

bool chain_open(Chain *chain, Error *error) {
    chain->settings.dpi = chain->context.dpi;
    if (!settings_finish(&chain->settings, error) || !settings_check_paper(&chain->settings, error))
        return false;
    if (!settings_check_exclusions(&chain->settings, error))
        return false;
    for (int i = 0; i < chain->stage_count; i++) {
        if (!open_stage(chain, i, error))
            return false;
        chain->has_printed = chain->stages[i]->instance.has_printed;
        if (chain->has_printed)
            return true;
    }
    join_plans(chain);
    tell_unused_subject(chain);
    if (!check_groups(chain, 0, chain->stage_count, error))
        return false;
    if (chain->plan.text_extension && mix_is_used(&chain->values.options.mix))
        return FAIL_USAGE(error, "--opacity, --during, --matte and --blend-mode need a picture for output, not text");
    if (chain->changes_time && mix_is_used(&chain->values.options.mix))
        return FAIL_USAGE(error,
                          "--opacity, --during, --matte and --blend-mode need the input's frames to stay as they "
                          "are; give them to a stage");
    const char *placing = place_option_given(&chain->values.options.place);
    if (placing)
        return FAIL_USAGE(error, "--%s places a layer; give it to that stage", placing);
    return stage_values_check(&chain->values, &chain->context, chain->plan.reads_input, error);
}

// Its settings are made afresh, so that nothing is left of an old preset, and values do not pile up.
static Stage *copy_with_value(const Stage *old, const char *option, const char *value, Error *error) {
    Stage *stage = stage_new(old->effect, error);
    if (!stage)
        return NULL;
    Settings *settings = &stage->instance.settings;
    Setting *setting = settings_find(settings, option);
    settings->operands = old->instance.settings.operands;
    if (!setting)
        error_set(error, ERROR_USAGE, "%s has no option '%.80s'", old->effect->command.name, option);
    else if (settings_copy_typed(settings, &old->instance.settings, setting->option->name, error) &&
             settings_set(settings, setting, value, LAYER_CHANGED, error))
        return stage;
    stage_free(stage);
    return NULL;
}

bool chain_set(Chain *chain, int index, const char *option, const char *value, Error *error) {
    return chain_replace(chain, index, copy_with_value(chain->stages[index], option, value, error), error);
}

bool chain_replace(Chain *chain, int index, Stage *stage, Error *error) {
    Stage *old = chain->stages[index];
    if (!stage)
        return false;
    chain->stages[index] = stage;
    bool ok = open_stage(chain, index, error);
    if (ok && stage->instance.has_printed)
        ok = FAIL_USAGE(error, "%s gives no picture with these options", stage->effect->command.name);
    chain->stages[index] = ok ? stage : old;
    stage_free(ok ? old : stage);
    join_plans(chain);
    return ok;
}
