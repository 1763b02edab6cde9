#include "engine/chain_clip.h"

#include "engine/blend.h"
#include "engine/cache.h"
#include "engine/group.h"
#include "engine/listener.h"
#include "engine/shape.h"
#include "engine/side.h"
#include "engine/sound_stage.h"
#include "engine/spool.h"
#include "engine/stage_clip.h"
#include "engine/subject_clip.h"

#include <string.h>

static const double LEAST_WHOLE_STRENGTH = 0.15;

typedef struct {
    Clip clip; // its input is the chain's result, to which it passes every call
    Chain *chain;
    Subject subject;
    Clip *source;
    Clip *listener; // kept once it is made, since the sound of a pipe is heard once
    int count;
    bool listens, has_beats;
    Clip *before[CHAIN_MAX_STAGES + 1]; // each stage's input, and then the last one's output; NULL if it is not built
} ChainClip;

static Clip *open_beside(const ChainClip *self, Clip *timing, const char *name, Error *error) {
    const ChainContext *context = &self->chain->context;
    return side_clip(clip_ref(timing), context->open_clip(context->services.context, name, error), 0, error);
}

// Takes over `top`, and not `base`.
static Clip *mix(const ChainClip *self, Clip *base, Clip *top, const BlendRule *rule, Error *error) {
    const char *file = mix_matte_file(&rule->options.values.mix);
    Clip *matte = top && file ? open_beside(self, base, file, error) : NULL;
    return blend_clip(clip_ref(base), top, matte, rule, error);
}

static bool ground_is_input(const ChainClip *self, const Stage *stage) {
    TextList inputs = self->chain->inputs;
    const char *input = inputs.count > 0 ? inputs.items[0] : "-";
    return stage == self->chain->stages[0] && inputs.count <= 1 && strcmp(stage->ground->name, input) == 0;
}

// The blend mode is that of the layer on its ground. The other options then mix the result with the input.
static Clip *lay_on_ground(Clip *ground, Clip *layer, BlendRule *rule, Error *error) {
    MixOptions *options = &rule->options.values.mix;
    BlendRule on_ground = {TOP_SETS_SIZE, rule->usual_mode, rule->options};
    *rule = (BlendRule){TOP_IS_EFFECT, BLEND_NORMAL, rule->options};
    options->blend_mode = OPTION_UNSET;
    return blend_clip(clip_ref(ground), layer, NULL, &on_ground, error);
}

// A stage with no --subject of its own takes the chain's.
static MovingOptions subject_options(const ChainClip *self, const StageUse *use) {
    bool has_own = !isnan(use->own.values.subject[0]);
    return has_own || isnan(self->chain->values.options.subject[0]) ? use->own : use->chain;
}

// The subject is found in the plainest picture that still has it in the same place, and travels on with the frames.
static bool wants_subject_at(const Chain *chain, int index) {
    for (int i = index; i < chain->stage_count; i++) {
        const Stage *stage = chain->stages[i];
        const InputShape *shape = &stage->own.options.shape;
        if (i > index && (shape->crop.width || shape->aspect || shape->cover.width))
            return false;
        if (stage_uses_subject(stage))
            return true;
        if (stage->setup.plan.moves_picture || stage_changes_time(stage))
            return false;
    }
    return false;
}

// A look that only spares faces, and frames or places nothing by them, can be rendered in parts.
static bool may_restart_search(const Chain *chain) {
    for (int i = 0; i < chain->stage_count; i++) {
        const Stage *stage = chain->stages[i];
        const StageOptions *options = &stage->own.options;
        if (stage->setup.plan.finds_subject || stage_needs(stage, NEED_SUBJECT) || options->shape.aspect ||
            options->shape.cover.width || place_option_given(&options->place))
            return false;
    }
    return chain->context.has_look;
}

// From the first stage that changes time on, each counts its own input, and a pipe is kept for that.
static Clip *count_stage_input(const ChainClip *self, int index, int *count, Error *error) {
    const Stage *stage = self->chain->stages[index];
    Clip *input = clip_ref(self->before[index]);
    bool has_own_time = false;
    for (int i = 0; i <= index; i++)
        has_own_time |= stage_changes_time(self->chain->stages[i]);
    *count = has_own_time ? input->count : self->count;
    bool needs_count = stage_needs(stage, NEED_COUNT) || stage->setup.plan.length_use != LENGTH_UNUSED;
    if (!has_own_time || *count > 0 || !needs_count)
        return input;
    if (!input->can_seek)
        input = spool_clip(input, !stage->context->has_audio, error);
    if (!input || clip_measure(input, count, error))
        return input;
    clip_release(input);
    return NULL;
}

static Clip *prepare_input(const ChainClip *self, int index, StageUse *use, Error *error) {
    const Stage *stage = self->chain->stages[index];
    int count;
    Clip *input = count_stage_input(self, index, &count, error);
    *use = stage_use(stage, index == 0 ? self->subject : (Subject){0}, count);
    if (stage == self->chain->length_setter)
        use->length = self->chain->context.length;
    MovingOptions subject = subject_options(self, use);
    bool is_auto = stage->setup.plan.crops_on_subject || self->chain->context.crops_on_subject;
    input = shape_clip(input, stage->own.options.shape, &subject, is_auto, error);
    if (!wants_subject_at(self->chain, index))
        return input;
    return (may_restart_search(self->chain) ? subject_clip_with_restarts : subject_clip)(input, &subject, error);
}

// With no sound, followers rest on a lone picture, and in a look on anything.
static bool may_rest(const ChainClip *self, const FrameInfo *first, bool *rests, Error *error) {
    FrameInfo second;
    bool has_second = true;
    if (first->label && !first->is_timed && !clip_describe(self->source, 1, &second, &has_second, error))
        return false;
    *rests = self->chain->context.has_look || self->chain->context.followers_rest || !has_second;
    return true;
}

static Clip *add_beats(const ChainClip *self, Clip *clip, Error *error) {
    if (!clip || !self->chain->needs_beats)
        return clip;
    BeatSource source = self->chain->context.beats;
    FrameInfo first;
    if (source.song)
        return beat_clip(clip, &source, error);
    if (clip_info(self->source, 0, &first, error) && may_rest(self, &first, &source.may_assume, error)) {
        // Frames whose sound is heard as it comes bring their own beats.
        bool has_beats = first.music.rhythm.bar_length > 0 && isnan(source.hints.bpm);
        return has_beats ? clip : beat_clip(clip, &source, error);
    }
    clip_release(clip);
    return NULL;
}

static Clip *apply_effect(const ChainClip *self, Clip *input, const StageUse *use, Error *error) {
    const Stage *stage = use->stage;
    if (input && stage->effect->make_clip) {
        Clip *made = stage->effect->make_clip(input, use, error);
        if (!made)
            stage_blame(stage, stage->context, error);
        // A song goes with the new frames, and so is heard anew.
        if (!stage_changes_time(stage) || !stage->context->has_audio)
            return made;
        return add_beats(self, self->listens ? listener_clip(made, error) : made, error);
    }
    if (stage->setup.plan.changes_sound)
        input = sound_stage_clip(input, use, error);
    return stage->effect->render ? stage_clip(input, use, error) : input;
}

// A look whose values follow its strength fades only at the last, where they cannot take it all the way to the input.
static double whole_from(const Chain *chain, int head) {
    for (int i = head + 1; i <= head + group_size(chain->stages[head]); i++)
        if (stage_needs(chain->stages[i], NEED_STRENGTH))
            return LEAST_WHOLE_STRENGTH;
    return 1;
}

// Mixes the looks that end with this stage, the innermost first.
static Clip *end_groups(const ChainClip *self, int last, Clip *result, Error *error) {
    for (int i = last - 1; result && i >= 0; i--) {
        const Stage *head = self->chain->stages[i];
        if (!stage_is_head(head) || i + group_size(head) != last)
            continue;
        Clip *base = self->before[i + 1];
        StageUse use = stage_use(head, (Subject){0}, self->chain->changes_time ? self->before[i]->count : self->count);
        BlendRule rule = {TOP_IS_EFFECT, BLEND_NORMAL, use.own, .whole_from = whole_from(self->chain, i)};
        result = group_leave_clip(mix(self, base, result, &rule, error), self->before[i], error);
    }
    return result;
}

static Clip *apply_stage(const ChainClip *self, int index, Error *error) {
    const Stage *stage = self->chain->stages[index];
    const EffectPlan *plan = &stage->setup.plan;
    StageUse use;
    Clip *input = prepare_input(self, index, &use, error);
    // A look's stages may ask for frames ahead, which the mix then needs again.
    if (stage_is_head(stage))
        return cache_frames_clip(group_strength_clip(input, &use, error),
                                 blend_base_frames(&stage->own.options.mix) + 2, error);
    bool is_layer = stage->is_layer && !plan->text_extension;
    BlendRule rule = {is_layer ? TOP_IS_LAYER : TOP_IS_EFFECT, is_layer ? plan->layer_mode : BLEND_NORMAL, use.own,
                      plan->clip};
    if (is_layer || mix_is_used(&stage->own.options.mix))
        input = cache_frames_clip(input, blend_base_frames(&stage->own.options.mix), error);
    bool has_other_ground = input && is_layer && stage->ground && !ground_is_input(self, stage);
    Clip *ground =
        has_other_ground ? cache_clip(open_beside(self, input, stage->ground->name, error), 0, error) : clip_ref(input);
    Clip *result = apply_effect(self, ground ? clip_ref(plan->reads_input ? input : ground) : NULL, &use, error);
    if (result && is_layer && stage->ground)
        result = lay_on_ground(ground, result, &rule, error);
    if (result && (rule.role == TOP_IS_LAYER || mix_is_used(&rule.options.values.mix)))
        result = mix(self, input, result, &rule, error);
    clip_release(ground);
    clip_release(input);
    result = end_groups(self, index, result, error);
    double cache_bytes = self->chain->context.cache_bytes;
    return cache_bytes > 0 ? cache_clip(result, cache_bytes, error) : result;
}

static bool count_frames(const Chain *chain, Clip *source, int *count, Error *error) {
    *count = source->count;
    if (*count == 0 && chain_needs_count(chain) && source->can_seek && !clip_measure(source, count, error))
        return false;
    const char *reason = *count == 0 ? "the length of a piped stream is unknown" : "there is only one frame";
    if (chain->swept && *count < 2 && !(*count == 1 && chain->context.has_frame_count))
        return FAIL_USAGE(error, "the sweep of --%s needs --frames N or --duration TIME: %s", chain->swept->name,
                          reason);
    if (chain->plan.length_use == LENGTH_NEEDED && *count == 0)
        return FAIL_USAGE(error, "this animation needs --frames N or --duration TIME: %s", reason);
    return true;
}

static bool open_listener(ChainClip *self, Error *error) {
    SoundFormat format;
    if (!clip_open_sound(self->source, SOUND_FOR_FOLLOWERS, &format, error))
        return false;
    if (format.channels > 0) {
        self->listener = listener_clip(clip_ref(self->source), error);
        return self->listener;
    }
    FrameInfo first;
    bool rests;
    if (!self->chain->followed)
        return true;
    if (!clip_info(self->source, 0, &first, error) || !may_rest(self, &first, &rests, error))
        return false;
    if (!rests)
        return FAIL_USAGE(error,
                          "--%s follows the sound, and %s has none; give --audio FILE, or follow sine:HZ or random:HZ",
                          self->chain->followed->name, first.label ? first.label : "a generator");
    self->listener = listener_at_rest_clip(clip_ref(self->source), error);
    return self->listener;
}

static void release_from(ChainClip *self, int index) {
    clip_release(self->clip.input);
    self->clip.input = NULL;
    for (int i = CHAIN_MAX_STAGES; i >= index; i--) {
        clip_release(self->before[i]);
        self->before[i] = NULL;
    }
}

static MovingOptions whole_options(const ChainClip *self) {
    const Chain *chain = self->chain;
    return (MovingOptions){chain->values.options,
                           {&chain->settings, self->count, chain->values.seed, chain->context.varies_seed}};
}

static bool build_input(ChainClip *self, Error *error) {
    const Chain *chain = self->chain;
    int count;
    if (chain_listens(chain) && !self->listener && !open_listener(self, error))
        return false;
    if (!count_frames(chain, self->source, &count, error))
        return false;
    bool listens = chain_listens(chain) && self->listener;
    if (self->before[0] && count == self->count && listens == self->listens && chain->needs_beats == self->has_beats)
        return true;
    release_from(self, 0);
    self->count = count;
    self->listens = listens;
    self->has_beats = chain->needs_beats;
    MovingOptions options = whole_options(self);
    Clip *input = add_beats(self, clip_ref(listens ? self->listener : self->source), error);
    input = shape_clip(input, options.values.shape, &options, chain->context.crops_on_subject, error);
    if (stage_options_use_subject(&options.values) || settings_needing(&chain->settings, NEED_SUBJECT))
        input = subject_clip(input, &options, error);
    if (chain->context.cache_bytes > 0)
        input = cache_clip(input, chain->context.cache_bytes, error);
    if (mix_is_used(&options.values.mix))
        input = cache_frames_clip(input, blend_base_frames(&options.values.mix), error);
    self->before[0] = input;
    return input;
}

// Builds the clips that are missing.
static bool build(ChainClip *self, Error *error) {
    const Chain *chain = self->chain;
    if (!build_input(self, error))
        return false;
    for (int i = 0; i < chain->stage_count; i++) {
        if (!self->before[i + 1])
            self->before[i + 1] = apply_stage(self, i, error);
        if (!self->before[i + 1])
            return false;
    }
    Clip *result = clip_ref(self->before[chain->stage_count]);
    if (mix_is_used(&chain->values.options.mix)) {
        BlendRule rule = {TOP_IS_EFFECT, BLEND_NORMAL, whole_options(self)};
        result = mix(self, self->before[0], result, &rule, error);
    }
    if (!result)
        return false;
    int count = chain->changes_time ? result->count : self->count;
    self->clip =
        (Clip){self->clip.kind,      result, self->clip.users, count, result->can_seek, result->needs_every_frame,
               result->changes_sound};
    return true;
}

// After a change that could not be built, each call tries again, and so gives the reason.
static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    if (!clip->input && !build((ChainClip *)clip, error))
        return false;
    return clip_describe(clip->input, index, info, exists, error);
}

static void close_chain(Clip *clip) {
    ChainClip *self = (ChainClip *)clip;
    release_from(self, 0);
    clip_release(self->listener);
    clip_release(self->source);
}

Clip *chain_clip(Chain *chain, Clip *input, Subject subject, Error *error) {
    static const ClipKind kind = {describe, .close = close_chain};
    ChainClip *self = input ? clip_new(&kind, sizeof *self, NULL, error) : NULL;
    if (!self) {
        clip_release(input);
        return NULL;
    }
    self->chain = chain;
    self->subject = subject;
    self->source = input;
    if (build(self, error))
        return &self->clip;
    clip_release(&self->clip);
    return NULL;
}

// If the change was refused, the old stage is built again.
static bool build_after_change(ChainClip *self, bool is_changed, Error *error) {
    if (is_changed)
        return build(self, error);
    Error ignored;
    build(self, &ignored);
    return false;
}

bool chain_clip_set(Clip *clip, int stage, const char *option, const char *value, Error *error) {
    ChainClip *self = (ChainClip *)clip;
    release_from(self, stage + 1);
    return build_after_change(self, chain_set(self->chain, stage, option, value, error), error);
}

bool chain_clip_replace(Clip *clip, int index, Stage *stage, Error *error) {
    ChainClip *self = (ChainClip *)clip;
    release_from(self, index + 1);
    return build_after_change(self, chain_replace(self->chain, index, stage, error), error);
}
