#include "engine/blend.h"

#include "engine/layer.h"
#include "image/matte.h"

#include <string.h>

// A request's inputs. Those from MATTE on are the matte's picture, or the base's earlier frames.
enum { BASE, TOP, MATTE };

typedef struct {
    Clip clip; // its input is the base
    Clip *top, *matte;
    BlendRule rule;
    StateCache mattes, tiles;
    Sound other;       // the sound that is mixed with the top's or the base's
    int sound_frame;   // the one that the last span went with
    float layer_level; // at the end of that span
} BlendClip;

typedef struct {
    BlendClip *blend;
    MixOptions mix; // with their sweeps at this frame
    PlaceOptions place;
    double amount;
} BlendWork;

typedef struct {
    MatteRule rule;
    MatteSource source;
} MatteWork;

static bool is_motion(const MixOptions *mix) {
    return mix->matte.name && mix_matte_rule(mix).kind == MATTE_MOTION;
}

int blend_base_frames(const MixOptions *mix) {
    return is_motion(mix) ? MATTE_EARLIER_FRAMES + 1 : 1;
}

static bool fill_matte(void *context, void *levels, Error *error) {
    const MatteWork *work = context;
    return matte_make(levels, &work->rule, &work->source, error);
}

static void empty_matte(void *levels) {
    buffer_free(levels);
}

// One that does not come from the base itself is kept while it serves.
static State *get_matte(const Request *request, Frame *base, Error *error) {
    const BlendWork *work = request->data;
    const Frame *picture = work->blend->matte ? &request->inputs[MATTE]->frame : NULL;
    MatteWork matte = {mix_matte_rule(&work->mix), {base, picture, &request->frame.info.subject}};
    for (int i = MATTE; !picture && i < request->input_count; i++)
        matte.source.earlier[i - MATTE] = &request->inputs[i]->frame;
    StateRecipe recipe = {{{picture ? (uint64_t)picture->info.picture : 0}},
                          frame_size(base),
                          sizeof(Buffer),
                          fill_matte,
                          empty_matte,
                          &matte};
    memcpy(&recipe.key.words[1], &matte.rule.feather, sizeof matte.rule.feather);
    if (picture || matte.rule.kind == MATTE_ELLIPSE || matte.rule.kind == MATTE_BOX)
        return state_cache_get(&work->blend->mattes, &recipe, error);
    return state_new(&recipe, error);
}

// Leaves the result in `base`.
static bool mix_frames(const Request *request, Frame *base, Frame *top, Error *error) {
    const BlendWork *work = request->data;
    const BlendRule *rule = &work->blend->rule;
    bool is_other_size = rule->role == TOP_SETS_SIZE && !size_equal(frame_size(base), frame_size(top));
    if (is_other_size && !input_shape_apply(&(InputShape){.cover = frame_size(top)}, &(PictureSubject){0}, base, error))
        return false;
    State *matte = work->mix.matte.name ? get_matte(request, base, error) : NULL;
    if (work->mix.matte.name && !matte)
        return false;
    BlendShare share = {work->amount, matte ? ((const Buffer *)state_data(matte))->data : NULL};
    BlendMode mode = work->mix.blend_mode == OPTION_UNSET ? rule->usual_mode : (BlendMode)work->mix.blend_mode;
    bool ok;
    if (rule->role != TOP_IS_EFFECT && (rule->layer.layer_file || place_option_given(&work->place))) {
        Laying laying = {work->place, rule->options.clock.settings, &request->frame.info, rule->layer.goes_under, mode,
                         share};
        ok = layer_lay(base, top, &laying, &work->blend->tiles, error);
    } else if (rule->role == TOP_IS_EFFECT && mode == BLEND_NORMAL) {
        ok = blend_fade(base, top, share, error);
        frame_swap(base, top);
    } else {
        ok = blend_over(base, top, mode, share, error);
    }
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

// They are asked for oldest first, so that none pushes another out of the base's cache.
static bool request_earlier(Clip *base, int index, Request *earlier[MATTE_EARLIER_FRAMES], Error *error) {
    for (int back = min_int(index, MATTE_EARLIER_FRAMES); back > 0; back--) {
        earlier[back - 1] = clip_request(base, index - back, (FrameNeeds){.pixels = true}, error);
        if (!earlier[back - 1])
            return false;
    }
    return true;
}

static double amount_at(const BlendClip *blend, const MixOptions *mix, const FrameInfo *info) {
    double whole_from = blend->rule.whole_from;
    return mix_amount(mix, ticks_seconds(info->time)) *
           (whole_from > 0 ? clamp((1 - info->weakness) / whole_from, 0, 1) : 1);
}

static BlendWork plan_work(BlendClip *blend, const FrameInfo *info, bool is_wanted) {
    StageOptions options = moving_options_at(&blend->rule.options, info);
    BlendWork work = {blend, options.mix, options.place};
    if (blend->rule.role == TOP_SETS_SIZE) {
        work.mix = MIX_UNUSED;
        work.mix.blend_mode = options.mix.blend_mode;
    }
    work.amount = is_wanted ? amount_at(blend, &work.mix, info) : 0;
    return work;
}

// Where the top does not show, it is only passed. Whichever may need the picture asks first, for a cache to share.
static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    BlendClip *blend = (BlendClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    bool is_wanted = needs_picture(needs);
    BlendWork work = plan_work(blend, &info, is_wanted);
    FrameNeeds top_needs = {.pixels = work.amount > 0};
    Request *earlier[MATTE_EARLIER_FRAMES] = {0};
    bool needs_base = is_wanted || is_motion(&work.mix);
    bool is_ready = !is_motion(&work.mix) || request_earlier(clip->input, index, earlier, error);
    Request *base =
        is_ready && needs_base ? clip_request(clip->input, index, (FrameNeeds){.pixels = true}, error) : NULL;
    Request *top = base || !needs_base ? clip_request(blend->top, index, top_needs, error) : NULL;
    if (top && !needs_base)
        base = clip_request(clip->input, index, needs, error);
    Request *mixed = base && top ? request_new(&info, is_wanted ? blend_frames : NULL, sizeof work, error) : NULL;
    mixed = request_add_input(request_add_input(mixed, base, error), top, error);
    if (mixed && blend->matte && work.amount > 0)
        mixed = request_add_input(mixed, clip_request(blend->matte, index, top_needs, error), error);
    for (int i = 0; i < MATTE_EARLIER_FRAMES; i++)
        mixed = earlier[i] ? request_add_input(mixed, earlier[i], error) : mixed;
    if (mixed)
        *(BlendWork *)mixed->data = work;
    return mixed;
}

// A layer's sound has the base's format, or its own where the base has none.
static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    BlendClip *blend = (BlendClip *)clip;
    SoundFormat top = {0};
    if (!clip_open_sound(clip->input, use, format, error))
        return false;
    if (use != SOUND_FOR_OUTPUT || blend->rule.layer.layer_level <= 0)
        return true;
    if (!clip_open_sound(blend->top, use, &top, error))
        return false;
    if (format->channels == 0)
        *format = top;
    return true;
}

static bool add_layer_sound(BlendClip *blend, SoundSpan span, Sound *sound, Error *error) {
    size_t first = sound_length(sound);
    sound_restart(&blend->other, sound);
    if (!clip_read_sound(blend->clip.input, span, sound, error) ||
        !clip_read_sound(blend->top, (SoundSpan){span.use, span.start, span.length}, &blend->other, error))
        return false;
    MixOptions when = MIX_UNUSED;
    when.during = blend->rule.options.values.mix.during;
    float level = (float)(blend->rule.layer.layer_level * mix_amount(&when, ticks_seconds(span.start)));
    float from = span.start == 0 ? level : blend->layer_level;
    float *samples = sound_samples(sound) + first * (size_t)sound->channels;
    size_t count = span.length * (size_t)sound->channels;
    for (size_t n = 0; n < count; n++)
        samples[n] += sound_samples(&blend->other)[n] * (from + (level - from) * (float)n / (float)count);
    blend->layer_level = level;
    return true;
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    BlendClip *blend = (BlendClip *)clip;
    if (span.use == SOUND_FOR_OUTPUT && blend->rule.layer.layer_level > 0)
        return add_layer_sound(blend, span, sound, error);
    if (blend->rule.role != TOP_IS_EFFECT || !blend->top->changes_sound)
        return clip_read_sound(clip->input, span, sound, error);
    FrameInfo info;
    size_t first = sound_length(sound);
    if (!clip_find_time(clip->input, span.start, &blend->sound_frame, &info, error) ||
        !clip_read_sound(blend->top, span, sound, error))
        return false;
    MixOptions mix = moving_options_at(&blend->rule.options, &info).mix;
    float amount = (float)amount_at(blend, &mix, &info);
    if (amount == 1 || span.use != SOUND_FOR_OUTPUT)
        return true;
    Sound *dry = &blend->other;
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
    state_cache_free(&blend->tiles);
    sound_free(&blend->other);
}

Clip *blend_clip(Clip *base, Clip *top, Clip *matte, const BlendRule *rule, Error *error) {
    static const ClipKind kind = {describe, request, open_sound, read_sound, .close = close_blend};
    bool has_parts =
        base && top && (matte || rule->role == TOP_SETS_SIZE || !mix_matte_file(&rule->options.values.mix));
    if (!has_parts)
        clip_release(base);
    BlendClip *blend = has_parts ? clip_new(&kind, sizeof *blend, base, error) : NULL;
    if (!blend) {
        clip_release(top);
        clip_release(matte);
        return NULL;
    }
    *blend = (BlendClip){blend->clip, top, matte, *rule, STATE_CACHE_EMPTY, STATE_CACHE_EMPTY};
    blend->clip.can_seek &= top->can_seek && (!matte || matte->can_seek);
    blend->clip.needs_every_frame |= top->needs_every_frame;
    blend->clip.changes_sound |= rule->role == TOP_IS_EFFECT && top->changes_sound;
    blend->clip.changes_sound |= rule->layer.layer_level > 0;
    return &blend->clip;
}
