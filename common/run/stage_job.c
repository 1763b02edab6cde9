#include "run/stage_job.h"

#include "base/random.h"
#include "base/text.h"

#include <string.h>

static const char *name_of(const ImageRun *run, int item, const FrameSlot *slot) {
    return run->plan.items.count > 0 ? run->plan.items.items[item] : slot->path;
}

// The folder is left out, so that a file gets the same seed wherever the command is run from.
static uint64_t varied_seed(const ImageRun *run, uint64_t seed, const char *name) {
    return run->options.vary && name ? random_key_of_text(seed, text_base_name(name)) : seed;
}

// Frames other than the slot's own are taken to last as long as it does.
static SweepPoint point_of(const Settings *settings, const ChainInput *input, int index, bool eases, uint64_t seed) {
    const FrameSlot *slot = &input->slot;
    return (SweepPoint){.position = settings_position(settings, index, input->count),
                        .eases = eases,
                        .seconds = index == slot->index ? slot->start : index * (slot->end - slot->start),
                        .music = slot->score ? slot->score[index] : slot->music,
                        .seed = seed};
}

ImageOptions stage_job_run_options(const ImageRun *run, const ChainInput *input) {
    ImageOptions options = run->options;
    uint64_t seed = varied_seed(run, run->common.seed, input->slot.path);
    SweepPoint point = point_of(run->settings, input, input->slot.index, options.stage.ease == EASE_SMOOTH, seed);
    settings_sweep(run->settings, GROUP_DRIVER, point, &options);
    return options;
}

static bool gives_own(const Stage *stage, const char *name) {
    const Setting *setting = stage->has_options ? settings_find(&stage->instance.settings, name) : NULL;
    return setting && setting->group == GROUP_DRIVER && setting_is_given(setting);
}

static StageOptions options_of(const StageCall *call, uint64_t seed) {
    const Stage *stage = call->stage;
    const Settings *settings = &stage->instance.settings;
    StageOptions shared = stage_job_run_options(call->run, call->input).stage;
    StageOptions own = stage->has_options ? stage->options : (StageOptions){.mix.opacity = NAN};
    if (!gives_own(stage, "ease"))
        own.ease = shared.ease;
    if (stage->has_options)
        settings_sweep(settings, GROUP_DRIVER,
                       point_of(settings, call->input, call->input->slot.index, own.ease == EASE_SMOOTH, seed), &own);
    if (!gives_own(stage, "quality"))
        own.quality = shared.quality;
    if (!gives_own(stage, "background"))
        own.background = shared.background;
    return own;
}

static void fill_params(const FrameJob *job, int index, void *params) {
    const StageCall *call = job->driver;
    const EffectInstance *instance = &call->stage->instance;
    memcpy(params, instance->params, call->stage->effect->command.params_size);
    settings_sweep(&instance->settings, GROUP_EFFECT,
                   point_of(&instance->settings, call->input, index, job->eases, job->seed), params);
}

FrameJob stage_job_describe(StageCall *call, void *params) {
    const ImageRun *run = call->run;
    const Stage *stage = call->stage;
    const ChainInput *input = call->input;
    const FrameSlot *slot = &input->slot;
    const char *name = name_of(run, call->item, slot);
    uint64_t seed = varied_seed(run, stage->instance.host.seed, name);
    bool still = slot->still && stage == run->stages;
    call->options = options_of(call, seed);
    FrameJob job = {
        .host = &stage->instance.host,
        .params = params,
        .shared = stage->setup.shared,
        .seed = seed,
        .quality = call->options.quality,
        .background = call->options.background,
        .lenient = run->options.lenient,
        .dpi = isnan(run->options.dpi) ? 0 : run->options.dpi,
        .eases = call->options.ease == EASE_SMOOTH,
        .name = name,
        .label = name ? source_name(name) : NULL,
        .item = call->item,
        .index = slot->index,
        .count = input->count,
        .start = slot->start,
        .seconds = slot->end - slot->start,
        .input_start = slot->input_start,
        .date = slot->packet ? slot->packet->provenance.date : (Date){0},
        .music = slot->has_music ? &slot->music : NULL,
        .first = input->first,
        .still = still,
        .in_id = still ? 0 : (uint64_t)slot->index,
        .params_at = fill_params,
        .driver = call,
    };
    fill_params(&job, job.index, params);
    return job;
}
