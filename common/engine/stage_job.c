#include "engine/stage_job.h"

#include "io/source.h"

#include <string.h>

// An effect may have an option of the same name, which hides the shared one.
static bool has_own(const Stage *stage, const char *name) {
    const Setting *setting = settings_find(&stage->instance.settings, name);
    return setting->group == GROUP_STAGE && setting_is_given(setting);
}

StageUse stage_use(const Stage *stage, Subject subject, int count) {
    const EffectPlan *plan = &stage->setup.plan;
    bool varies = stage->context->varies_seed;
    if (!subject.name && !plan->reads_input && plan->subjects.count > 0)
        subject.name = plan->subjects.items[subject.index];
    return (StageUse){
        .stage = stage,
        .subject = subject.index,
        .own = {stage->own.options,
                {&stage->instance.settings, count, stage->instance.host.seed, varies, subject.name}},
        .chain = {stage->chain_values->options, {stage->chain_settings, count, stage->chain_values->seed, varies}},
        .has_own_quality = has_own(stage, "quality"),
        .has_own_background = has_own(stage, "background")};
}

// Other frames are taken to last as long as the job's own.
static void fill_params(const FrameJob *job, int index, void *params) {
    const StageUse *use = job->stage;
    const Effect *effect = use->stage->effect;
    const EffectInstance *instance = &use->stage->instance;
    FrameInfo info = *job->info;
    if (index != info.index) {
        info.index = index;
        info.time = ticks_from_seconds(index * job->seconds);
        info.music = use->music ? use->music[index] : info.music;
    }
    memcpy(params, instance->params, effect->command.params_size);
    settings_sweep(&instance->settings, GROUP_EFFECT, sweep_clock_point(&use->own.clock, &info, job->common.ease),
                   params);
    if (job->is_layer && effect->make_layer)
        effect->make_layer(params, &instance->states, job->in_size);
}

FrameJob stage_job(const StageUse *use, const FrameInfo *info, Size in_size, void *params) {
    const Stage *stage = use->stage;
    StageOptions own = moving_options_at(&use->own, info);
    StageOptions chain = moving_options_at(&use->chain, info);
    const char *subject = use->own.clock.subject;
    bool is_own_subject = subject || (stage->is_layer && !stage->setup.plan.reads_input);
    FrameJob job = {
        .host = &stage->instance.host,
        .params = params,
        .shared = stage->setup.shared,
        .seed = sweep_clock_seed(&use->own.clock, info),
        .common = {.quality = use->has_own_quality ? own.quality : chain.quality,
                   .ease = own.ease,
                   .background = use->has_own_background ? own.background : chain.background,
                   .dpi = stage->context->dpi,
                   .is_lenient = stage->context->is_lenient},
        .name = is_own_subject ? subject : info->name,
        .label = is_own_subject ? (subject ? source_name(subject) : NULL) : info->label,
        .subject = use->subject,
        .index = info->index,
        .count = use->own.clock.count,
        .start = ticks_seconds(info->time),
        .seconds = ticks_seconds(info->duration),
        .input_start = ticks_seconds(info->input_time),
        .span = mix_span(own.mix.during.count > 0 ? &own.mix : &chain.mix, info, use->own.clock.count),
        .info = info,
        .music = info->has_music ? &info->music : NULL,
        .is_layer = stage->is_layer,
        .in_size = in_size,
        .cuts = use->cuts,
        .params_at = fill_params,
        .stage = use,
    };
    fill_params(&job, job.index, params);
    return job;
}
