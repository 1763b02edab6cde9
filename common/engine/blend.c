#include "engine/blend.h"

#include "engine/state.h"
#include "image/matte.h"

#include <string.h>

enum { BASE, TOP, MATTE };

typedef struct {
    Clip clip; // its input is the base
    Clip *top, *matte;
    BlendRule rule;
    StateCache mattes;
    Sound dry;
    int sound_frame; // the one that the last span went with
} BlendClip;

typedef struct {
    BlendClip *blend;
    MixOptions mix; // with its sweeps at this frame
    double amount;
} BlendWork;

typedef struct {
    MatteRule rule;
    const Frame *source;
    Size size;
} MatteWork;

static bool fill_matte(void *context, void *levels, Error *error) {
    const MatteWork *work = context;
    return matte_make(levels, &work->rule, work->source, work->size, error);
}

static void empty_matte(void *levels) {
    buffer_free(levels);
}

// One that does not come from the base itself is kept while it serves.
static State *get_matte(const Request *request, const Frame *base, Error *error) {
    const BlendWork *work = request->data;
    const Frame *picture = work->blend->matte ? &request->inputs[MATTE]->frame : NULL;
    MatteWork matte = {mix_matte_rule(&work->mix), picture ? picture : base, frame_size(base)};
    StateRecipe recipe = {
        {{picture ? (uint64_t)picture->info.picture : 0}}, matte.size, sizeof(Buffer), fill_matte, empty_matte, &matte};
    memcpy(&recipe.key.words[1], &matte.rule.feather, sizeof matte.rule.feather);
    if (picture || matte.rule.kind == MATTE_ELLIPSE)
        return state_cache_get(&work->blend->mattes, &recipe, error);
    return state_new(&recipe, error);
}

// Leaves the result in `base`.
static bool mix_frames(const Request *request, Frame *base, Frame *top, Error *error) {
    const BlendWork *work = request->data;
    const BlendRule *rule = &work->blend->rule;
    bool is_other_size = rule->role == TOP_SETS_SIZE && !size_equal(frame_size(base), frame_size(top));
    if (is_other_size && !input_shape_apply(&(InputShape){.cover = frame_size(top)}, base, error))
        return false;
    State *matte = work->mix.matte.name ? get_matte(request, base, error) : NULL;
    if (work->mix.matte.name && !matte)
        return false;
    BlendShare share = {work->amount, matte ? ((const Buffer *)state_data(matte))->data : NULL};
    BlendMode mode = work->mix.blend_mode == OPTION_UNSET ? rule->usual_mode : (BlendMode)work->mix.blend_mode;
    bool fades = rule->role == TOP_IS_EFFECT && mode == BLEND_NORMAL;
    bool ok = fades ? blend_fade(base, top, share, error) : blend_over(base, top, mode, share, error);
    if (fades)
        frame_swap(base, top);
    state_release(matte);
    return ok;
}

static bool blend_frames(Request *request, Error *error) {
    const BlendWork *work = request->data;
    Frame base = {0}, top = {0};
    request_take_frame(request->inputs[BASE], &base);
    frame_drop_extras(&base);
    bool ok = true;
    if (work->amount > 0) {
        request_take_frame(request->inputs[TOP], &top);
        ok = mix_frames(request, &base, &top, error);
    }
    request_give_frame(request, &base);
    frame_free(&top);
    return ok;
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    const BlendClip *blend = (BlendClip *)clip;
    if (!clip_describe(blend->rule.role == TOP_SETS_SIZE ? blend->top : clip->input, index, info, exists, error))
        return false;
    info->picture = index;
    info->is_still = false;
    return true;
}

// Where the top does not show, it is only passed. Whichever may need the picture asks first, for a cache to share.
static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    BlendClip *blend = (BlendClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    BlendWork work = {blend, moving_options_at(&blend->rule.options, &info).mix};
    bool is_wanted = needs_picture(needs);
    work.amount = is_wanted ? mix_amount(&work.mix, ticks_seconds(info.time)) : 0;
    FrameNeeds top_needs = {.pixels = work.amount > 0};
    Request *base = is_wanted ? clip_request(clip->input, index, (FrameNeeds){.pixels = true}, error) : NULL;
    Request *top = base || !is_wanted ? clip_request(blend->top, index, top_needs, error) : NULL;
    if (top && !is_wanted)
        base = clip_request(clip->input, index, needs, error);
    Request *mixed = base && top ? request_new(&info, is_wanted ? blend_frames : NULL, sizeof work, error) : NULL;
    mixed = request_add_input(request_add_input(mixed, base, error), top, error);
    if (mixed && blend->matte && work.amount > 0)
        mixed = request_add_input(mixed, clip_request(blend->matte, index, top_needs, error), error);
    if (mixed)
        *(BlendWork *)mixed->data = work;
    return mixed;
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    BlendClip *blend = (BlendClip *)clip;
    if (blend->rule.role != TOP_IS_EFFECT || !blend->top->changes_sound)
        return clip_read_sound(clip->input, span, sound, error);
    FrameInfo info;
    size_t first = sound_length(sound);
    if (!clip_find_time(clip->input, span.start, &blend->sound_frame, &info, error) ||
        !clip_read_sound(blend->top, span, sound, error))
        return false;
    MixOptions mix = moving_options_at(&blend->rule.options, &info).mix;
    float amount = (float)mix_amount(&mix, ticks_seconds(info.time));
    if (amount == 1 || span.use != SOUND_FOR_OUTPUT)
        return true;
    Sound *dry = &blend->dry;
    sound_restart(dry, sound);
    size_t length = sound_length(sound) - first;
    if (!clip_read_sound(clip->input, span, dry, error) || !sound_pad(dry, length, error))
        return false;
    const float *before = sound_samples(dry);
    float *after = sound_samples(sound) + first * (size_t)sound->channels;
    for (size_t n = 0; n < length * (size_t)sound->channels; n++)
        after[n] = before[n] + (after[n] - before[n]) * amount;
    return true;
}

static void close_blend(Clip *clip) {
    BlendClip *blend = (BlendClip *)clip;
    clip_release(blend->top);
    clip_release(blend->matte);
    state_cache_free(&blend->mattes);
    sound_free(&blend->dry);
}

Clip *blend_clip(Clip *base, Clip *top, Clip *matte, const BlendRule *rule, Error *error) {
    static const ClipKind kind = {describe, request, .read_sound = read_sound, .close = close_blend};
    bool has_parts = base && top && (matte || !mix_matte_file(&rule->options.values.mix));
    if (!has_parts)
        clip_release(base);
    BlendClip *blend = has_parts ? clip_new(&kind, sizeof *blend, base, error) : NULL;
    if (!blend) {
        clip_release(top);
        clip_release(matte);
        return NULL;
    }
    *blend = (BlendClip){blend->clip, top, matte, *rule, STATE_CACHE_EMPTY};
    blend->clip.can_seek &= top->can_seek && (!matte || matte->can_seek);
    blend->clip.needs_every_frame |= top->needs_every_frame;
    blend->clip.changes_sound |= rule->role == TOP_IS_EFFECT && top->changes_sound;
    return &blend->clip;
}
