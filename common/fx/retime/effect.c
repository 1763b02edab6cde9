#include "fx/retime/effect.h"

#include "base/text.h"
#include "fx/retime/order.h"
#include "fx/retime/speed.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    double speed, seamless;
    bool tape, reverse, boomerang;
    int repeat;
    const char *freeze;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"speed", AT(speed), "FACTOR", "play faster or slower", .initial = "1", .min = 0.01, .max = 1000,
     .unit = UNIT_FACTOR},
    {"tape", AT(tape), NULL, "let the pitch follow the speed"},
    {"freeze", AT(freeze), "TIME,SECONDS", "stop at a time of the input, for so long", .unit = UNIT_SECONDS},
    {"reverse", AT(reverse), NULL, "play backwards"},
    {"boomerang", AT(boomerang), NULL, "play forwards and then backwards", .excludes = "seamless"},
    {"seamless", AT(seamless), "SECONDS", "fade the end into the start, for a loop with no jump", .max = 3600,
     .fixed = true, .unit = UNIT_SECONDS},
    {"repeat", AT(repeat), "N", "play it so many times", .initial = "1", .min = 1, .max = 100000, .fixed = true,
     .unit = UNIT_COUNT},
    {0},
};

static bool parse_freeze(const char *text, double *at, double *seconds) {
    char copy[128];
    char *comma = snprintf(copy, sizeof copy, "%s", text) < (int)sizeof copy ? strchr(copy, ',') : NULL;
    if (comma)
        *comma = 0;
    return comma && text_to_seconds(text_trim(copy), at) && text_to_seconds(text_trim(comma + 1), seconds) &&
           *seconds > 0;
}

static bool check(const void *values, const OptionStates *states, Error *error) {
    const Params *params = values;
    if (params->freeze && !parse_freeze(params->freeze, &(double){0}, &(double){0}))
        return FAIL_USAGE(error, "--freeze takes TIME,SECONDS, such as 1:05,2, not '%.80s'", params->freeze);
    if (params->tape && !OPTION_GIVEN(states, Params, speed))
        return FAIL_USAGE(error, "--tape needs --speed");
    return true;
}

static bool open_effect(EffectSetup *setup, Error *error) {
    (void)error;
    const Params *params = setup->params;
    double speed = OPTION_SWEPT(setup->host->options, Params, speed) ? 1 : params->speed;
    setup->plan.clip = (ClipPlan){.sets_length = true,
                                  .input_share = speed / params->repeat / (params->boomerang ? 2 : 1),
                                  .input_extra = params->seamless > 0 ? params->seamless * speed : 0,
                                  .input_extra_frames = params->boomerang};
    setup->plan.crops_on_subject = true;
    return true;
}

static double speed_at(const StageUse *use, const FrameInfo *info) {
    Params params;
    stage_job(use, info, info->size, &params);
    return params.speed;
}

static Clip *make_clip(Clip *input, const StageUse *use, Error *error) {
    const Params *params = use->stage->setup.params;
    bool has_song = use->stage->context->has_audio;
    double freeze_at = 0, freeze_seconds = 0;
    if (params->freeze)
        parse_freeze(params->freeze, &freeze_at, &freeze_seconds);
    SpeedRule speed = {*use,         speed_at, ticks_from_seconds(freeze_at), ticks_from_seconds(freeze_seconds),
                       params->tape, has_song};
    if (params->freeze || params->speed != 1 || OPTION_SWEPT(use->stage->instance.host.options, Params, speed))
        input = speed_clip(input, &speed, error);
    OrderRule order = {
        params->reverse, params->boomerang, params->seamless > 0 ? ticks_from_seconds(params->seamless) : 0,
        params->repeat,  use->length,       has_song};
    bool has_length = use->length.seconds > 0 || use->length.frames > 0 || use->length.least_seconds > 0;
    bool reorders = order.reverses || order.boomerangs || order.fade > 0 || order.repeats > 1 || has_length;
    return reorders ? order_clip(input, &order, error) : input;
}

const Effect retime_effect = {
    .command = {"retime", "Speed a clip up, slow it down, reverse it or loop it.",
                "reframe --zoom 1..1.3 --size 480x270 -n 20 photo.jpg -f pam | retime --boomerang > breathe.webp",
                .options = options, .main_options = "speed reverse boomerang", .params_size = sizeof(Params),
                .check = check},
    .open = open_effect,
    .make_clip = make_clip,
};
