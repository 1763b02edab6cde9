#include "fx/overlay/effect.h"

#include "engine/loop.h"
#include "engine/stage_job.h"

typedef struct {
    Asset with;
    bool under;
    double clip_sound;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"with", AT(with), "FILE", "the picture, animation or video to lay on; - is standard input", .asset = ASSET_CLIP},
    {"under", AT(under), NULL, "put it behind an input that has transparency"},
    {"clip-sound", AT(clip_sound), "LEVEL", "mix in its sound", .initial = "0", .max = 10, .fixed = true,
     .unit = UNIT_FACTOR},
    {0},
};

static bool open_effect(EffectSetup *setup, Error *error) {
    const Params *params = setup->params;
    setup->plan.clip = (ClipPlan){params->with.name, params->under, params->clip_sound};
    setup->plan.crops_on_subject = true;
    return params->with.name || FAIL_USAGE(error, "name what to lay on with --with FILE");
}

static Clip *make_clip(Clip *input, const StageUse *use, Error *error) {
    const ChainContext *context = use->stage->context;
    const Params *params = use->stage->setup.params;
    Clip *file = context->open_clip(context->services.context, params->with.name, error);
    double delay = mix_span(&use->own.values.mix, &(FrameInfo){0}, 0).start;
    return loop_layer_clip(input, file, ticks_from_seconds(delay), params->clip_sound > 0, error);
}

const Effect overlay_effect = {
    .command = {"overlay", "Lay a picture, an animation or a video on another.",
                "overlay --with photo.jpg --at 78,25 --scale 0.3 --angle 8 photo.jpg > inset.png", .options = options,
                .main_options = "with under", .params_size = sizeof(Params)},
    .open = open_effect,
    .make_clip = make_clip,
};
