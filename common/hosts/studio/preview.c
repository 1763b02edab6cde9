#include "hosts/studio/preview.h"

#include <string.h>

// They say how a file is written, and some are refused for a format that has no use for them.
#define WRITING_OPTIONS "max-bytes codec lossless compression bit-depth loop mute y4m-chroma"

static bool check_fresh(const Preview *preview, Error *error) {
    if (preview->current == preview->newest)
        return true;
    error_set(error, ERROR_SILENT, "a newer request has come");
    return false;
}

static bool is_typed_alike(const Setting *a, const Setting *b) {
    if (!setting_is_typed(a) || !setting_is_typed(b))
        return setting_is_typed(a) == setting_is_typed(b);
    bool is_same = a->text_count == b->text_count;
    for (int i = 0; is_same && i < a->text_count; i++)
        is_same = strcmp(a->texts[i], b->texts[i]) == 0;
    return is_same;
}

static bool are_typed_alike(const Settings *a, const Settings *b) {
    for (int i = 0; i < a->count; i++)
        if (!is_typed_alike(&a->items[i], &b->items[i]))
            return false;
    return true;
}

enum { NONE_CHANGED = -1, MUCH_CHANGED = -2 };

// The one stage whose options differ, or one of the above.
static int find_change(const PictureRun *old, const PictureRun *new) {
    if (old->chain.stage_count != new->chain.stage_count || old->chain.context.has_look != new->chain.context.has_look)
        return MUCH_CHANGED;
    if (strcmp(old->settings.operands.items[0], new->settings.operands.items[0]) != 0 ||
        !are_typed_alike(&old->settings, &new->settings))
        return MUCH_CHANGED;
    int changed = NONE_CHANGED;
    for (int i = 0; i < old->chain.stage_count; i++) {
        const Stage *before = old->chain.stages[i], *after = new->chain.stages[i];
        if (before->effect != after->effect)
            return MUCH_CHANGED;
        if (!are_typed_alike(&before->instance.settings, &after->instance.settings))
            changed = changed == NONE_CHANGED ? i : MUCH_CHANGED;
    }
    return changed;
}

// What the stages before this one, and the run as a whole, have been built to suit.
static unsigned outside_needs(const Stage *stage) {
    const EffectPlan *plan = &stage->setup.plan;
    const InputShape *shape = &stage->own.options.shape;
    const bool facts[] = {stage_uses_subject(stage),
                          stage_needs(stage, NEED_BEATS),
                          stage_needs(stage, NEED_SOUND),
                          stage_needs(stage, NEED_STRENGTH),
                          plan->moves_picture,
                          plan->reads_input,
                          plan->text_extension,
                          input_shape_is_used(shape),
                          place_option_given(&stage->own.options.place),
                          settings_use_paper(&stage->instance.settings)};
    unsigned bits = 0;
    for (size_t i = 0; i < sizeof facts; i++)
        bits |= (unsigned)facts[i] << i;
    return bits;
}

static bool remembers_output_from(const Chain *chain, int first) {
    for (int i = first; i < chain->stage_count; i++)
        if (chain->stages[i]->setup.plan.memory == REMEMBERS_OUTPUT)
            return true;
    return false;
}

// False if that does not give what a new chain would; then a new chain also has the right error.
static bool replace_stage(Preview *preview, int index, const Stage *wanted, double scale) {
    Error ignored;
    const Chain *chain = &preview->run->run->chain;
    unsigned needs = outside_needs(chain->stages[index]);
    Stage *stage = stage_new(wanted->effect, &ignored);
    if (stage && !settings_copy_typed(&stage->instance.settings, &wanted->instance.settings, NULL, &ignored)) {
        stage_free(stage);
        return false;
    }
    if (!chain_clip_replace(preview->clip, index, stage, &ignored))
        return false;
    if (remembers_output_from(chain, index))
        preview->reached = 0;
    if (chain->changes_time)
        preview->count = 0;
    return needs == outside_needs(chain->stages[index]) && preview_input_suits(&preview->input, preview->run, scale);
}

static void drop_chain(Preview *preview) {
    clip_release(preview->clip);
    studio_run_release(preview->run);
    preview->clip = NULL;
    preview->run = NULL;
    preview->reached = preview->count = 0;
}

// Takes over the run.
static bool build_chain(Preview *preview, StudioRun *run, PreviewRules rules, StudioFault *fault) {
    drop_chain(preview);
    preview->run = run;
    if (!studio_run_open(run, fault))
        return false;
    // Each stage keeps its last frame.
    run->run->chain.context.cache_bytes = 1;
    run->run->chain.context.is_rough = rules.is_rough;
    Clip *input = preview_input_for(&preview->input, run, rules, &fault->error);
    preview->clip = chain_clip(&run->run->chain, input, (Subject){0}, &fault->error);
    return preview->clip;
}

static bool show_project(Preview *preview, const json_t *project, PreviewRules rules, StudioFault *fault) {
    StudioRun *run = studio_run_load(project, (StudioWording){FILES_BY_PATH, rules.scale}, WRITING_OPTIONS,
                                     (const char *const[]){"-o", "preview", NULL}, fault);
    if (!run)
        return false;
    bool has_input = preview->clip && preview_input_suits(&preview->input, preview->run, rules.scale);
    int changed = has_input ? find_change(preview->run->run, run->run) : MUCH_CHANGED;
    if (changed == MUCH_CHANGED ||
        (changed >= 0 && !replace_stage(preview, changed, run->run->chain.stages[changed], rules.scale)))
        return build_chain(preview, run, rules, fault);
    memcpy(preview->run->places, run->places, sizeof run->places);
    studio_run_release(run);
    return true;
}

bool preview_enter(Preview *preview, const json_t *project, PreviewRules rules, StudioFault *fault) {
    unsigned number = rules.waits_its_turn ? preview->newest : ++preview->newest;
    pthread_mutex_lock(&preview->lock);
    preview->current = number;
    return check_fresh(preview, &fault->error) && show_project(preview, project, rules, fault);
}

void preview_leave(Preview *preview) {
    pthread_mutex_unlock(&preview->lock);
}

void preview_interrupt(Preview *preview) {
    preview->newest++;
}

// Describing a frame of the result may mean finding its subject, so times are taken from the input where they can be.
static Clip *timing_of(const Preview *preview) {
    return preview->run->run->chain.changes_time ? preview->clip : preview->input.timeline.clip;
}

bool preview_measure(Preview *preview, Ticks *length, Error *error) {
    FrameInfo last;
    if (preview->count == 0 && !clip_measure(timing_of(preview), &preview->count, error))
        return false;
    if (preview->count == 0)
        return FAIL(error, "no frames are left");
    if (!clip_info(timing_of(preview), preview->count - 1, &last, error))
        return false;
    *length = last.time + last.duration;
    return true;
}

static bool find_frame(const Preview *preview, Ticks time, int *index, Error *error) {
    *index = 0;
    for (int end = preview->count; end - *index > 1;) {
        FrameInfo middle;
        int at = *index + (end - *index) / 2;
        if (!clip_info(timing_of(preview), at, &middle, error))
            return false;
        if (middle.time <= time + TICKS_SLACK)
            *index = at;
        else
            end = at;
    }
    return true;
}

// Does the inputs' work first, one stage at a time. What is left undone stays planned, for whoever next needs it.
static bool wait_while_fresh(const Preview *preview, Request *request, Error *error) {
    for (int i = 0; i < request->input_count; i++)
        if (!wait_while_fresh(preview, request->inputs[i], error))
            return false;
    return check_fresh(preview, error) && request_wait(request, error);
}

static bool make_frame(const Preview *preview, int index, FrameNeeds needs, Frame *frame, Error *error) {
    Request *request = clip_request(preview->clip, index, needs, error);
    bool ok = request && wait_while_fresh(preview, request, error);
    if (ok)
        request_take_frame(request, frame);
    request_release(request);
    return ok;
}

// The engine would pass the frames before this one by itself, and could not be stopped.
static bool catch_up(Preview *preview, int index, Error *error) {
    const Chain *chain = &preview->run->run->chain;
    if (chain->context.is_rough || !remembers_output_from(chain, 0))
        return true;
    if (index < preview->reached - 1)
        preview->reached = 0;
    for (Frame passed = {0}; preview->reached < index; preview->reached++) {
        if (!make_frame(preview, preview->reached, (FrameNeeds){0}, &passed, error))
            return false;
        frame_free(&passed);
    }
    preview->reached = index + 1;
    return true;
}

bool preview_render(Preview *preview, Ticks time, Frame *frame, Error *error) {
    int index;
    if (!find_frame(preview, time, &index, error) || !catch_up(preview, index, error))
        return false;
    return make_frame(preview, index, (FrameNeeds){.pixels = true}, frame, error);
}

void preview_close(Preview *preview) {
    drop_chain(preview);
    preview_input_close(&preview->input);
}
