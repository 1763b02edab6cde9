#include "app/pushed/pushed_chain.h"

#include "engine/blend.h"
#include "engine/pushed_clip.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A sweep of two equal keys at one time holds still, and yet tells the effect that the value may move.
#define HELD_KEY "@0.."
#define HELD_FORMAT "%s" HELD_KEY "%s@0"

bool pushed_chain_check(const Chain *chain, Error *error) {
    for (int i = 0; i < chain->stage_count; i++) {
        const char *name = chain->stages[i]->effect->command.name;
        if (stage_changes_time(chain->stages[i]))
            return FAIL_USAGE(error, "%s changes which frames there are, so it cannot take them as they come", name);
        if (chain->stages[i]->setup.plan.text_extension)
            return FAIL_USAGE(error, "%s writes text with these options, not a picture for each frame", name);
    }
    return true;
}

static bool options_look_back(const StageOptions *options) {
    return options->shape.aspect || options->shape.cover.width || stage_options_use_subject(options) ||
           blend_base_frames(&options->mix) > 1;
}

// Whether a frame may depend on those before it.
static bool looks_back(const Chain *chain) {
    for (int i = 0; i < chain->stage_count; i++) {
        const Stage *stage = chain->stages[i];
        if (stage->setup.plan.memory != REMEMBERS_NOTHING || stage_uses_subject(stage) ||
            options_look_back(&stage->own.options))
            return true;
    }
    return options_look_back(&chain->values.options) || settings_needing(&chain->settings, NEED_SUBJECT);
}

void pushed_chain_restart(PushedChain *pushed) {
    clip_release(pushed->result);
    clip_release(pushed->source);
    pushed->source = pushed->result = NULL;
    pushed->rendered = 0;
}

void pushed_chain_release(PushedChain *pushed) {
    pushed_chain_restart(pushed);
    pushed_sound_release(&pushed->sound);
}

// Stages that look back count the frames that they have seen. Others keep a frame's own number, so that it is the same
// in whatever order it comes.
static bool render(PushedChain *pushed, Frame *frame, Error *error) {
    if (!pushed->source)
        pushed->source = pushed_clip(pushed->count, error);
    if (!pushed->source)
        return false;
    int index = frame->info.index = looks_back(pushed->chain) ? pushed->rendered : frame->info.index;
    pushed->rendered++;
    pushed_clip_add(pushed->source, frame);
    if (!pushed->result)
        pushed->result = chain_clip(pushed->chain, clip_ref(pushed->source), pushed->subject, error);
    return pushed->result && clip_get_frame(pushed->result, index, frame, error);
}

bool pushed_chain_render(PushedChain *pushed, Frame *frame, Error *error) {
    FrameInfo *info = &frame->info;
    info->size = frame_size(frame);
    info->has_music = pushed->sound.is_heard;
    info->music = pushed_sound_take_music(&pushed->sound);
    pushed->is_playing = pushed->last.duration > 0 && info->index > pushed->last.index;
    if (!pushed->is_playing || !size_equal(info->size, pushed->last.size) || info->has_music != pushed->last.has_music)
        pushed_chain_restart(pushed);
    pushed->last = *info;
    if (pushed_chain_check(pushed->chain, error) && render(pushed, frame, error))
        return true;
    pushed_chain_restart(pushed);
    return false;
}

bool pushed_chain_treat(PushedChain *pushed, Sound *sound, Error *error) {
    return pushed_chain_check(pushed->chain, error) &&
           pushed_sound_treat(&pushed->sound, pushed->chain, pushed->seconds, sound, error);
}

size_t pushed_chain_value_length(const char *text) {
    const char *key = strstr(text, HELD_KEY);
    size_t length = key ? (size_t)(key - text) : 0;
    const char *second = key ? key + strlen(HELD_KEY) : NULL;
    bool is_held = second && strncmp(text, second, length) == 0 && strcmp(second + length, "@0") == 0;
    return is_held ? length : strlen(text);
}

static bool is_held(const Setting *setting) {
    return setting_moves(setting) && pushed_chain_value_length(setting->texts[0]) < strlen(setting->texts[0]);
}

static bool may_hold(const PushedChain *pushed, const Setting *setting, const char *value) {
    bool has_memory = (pushed->is_playing && looks_back(pushed->chain)) || pushed->sound.result;
    if (!has_memory || !setting || !value_can_sweep(setting->option) || strpbrk(value, "=@~") || strstr(value, ".."))
        return false;
    OptionValue parsed;
    return value_parse(setting->option, value, &parsed, &(Error){0}) &&
           !(setting->option->choices && option_named_numbers(parsed.numbers) != OPTION_UNSET);
}

// The clips read the settings for each frame, so they need not be built again.
static bool move_held(Stage *stage, Setting *setting, const char *held, Error *error) {
    EffectInstance *instance = &stage->instance;
    char *old = strdup(setting->texts[0]);
    if (!old)
        return FAIL(error, "out of memory");
    bool ok = settings_replace(&instance->settings, setting, held, error) &&
              settings_check_keys(&instance->settings, &instance->states, instance->params, error);
    if (!ok)
        settings_replace(&instance->settings, setting, old, &(Error){0});
    free(old);
    return ok || stage_blame(stage, stage->context, error);
}

// Some effects take no sweep of an option, or none without a length.
static bool begin_holding(PushedChain *pushed, int stage, const char *option, const char *held) {
    return chain_set(pushed->chain, stage, option, held, &(Error){0}) &&
           (pushed->count > 0 || pushed->chain->plan.length_use != LENGTH_NEEDED);
}

bool pushed_chain_set(PushedChain *pushed, int index, const char *option, const char *value, Error *error) {
    Stage *stage = pushed->chain->stages[index];
    Setting *setting = settings_find(&stage->instance.settings, option);
    char *held = NULL;
    if (may_hold(pushed, setting, value) && asprintf(&held, HELD_FORMAT, value, value) < 0)
        return FAIL(error, "out of memory");
    bool ok;
    if (held && is_held(setting)) {
        ok = move_held(stage, setting, held, error);
    } else {
        pushed_chain_release(pushed);
        ok = (held && begin_holding(pushed, index, option, held)) ||
             chain_set(pushed->chain, index, option, value, error);
    }
    free(held);
    return ok;
}
