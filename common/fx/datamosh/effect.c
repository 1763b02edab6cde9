#include "fx/datamosh/effect.h"

#include "base/log.h"
#include "fx/datamosh/mosh.h"

#define AT(field) OPTION_AT(MoshParams, field)
static const Option options[] = {
    {"mode", AT(mode), "NAME", "what moves the blocks (default: cut; transfer with --motion)",
     OPTION_CHOICES("cut", "bloom", "fluid", "sink", "transfer")},
    {"amount", AT(amount), "SHARE", "of the picture that is moshed", .initial = "1", .max = 1, .unit = UNIT_SHARE},
    {"heal", AT(heal), "SECONDS", "until the picture is whole again; 0 for never (default: 2.5; 0 for transfer)",
     .max = 3600, .unit = UNIT_SECONDS},
    {"block", AT(block), "SHARE", "a block's size, as a share of the shorter side", .initial = "0.025", .min = 0.002,
     .max = 0.5, .unit = UNIT_SHARE},
    {"push", AT(push), "FACTOR", "multiplies the motion", .initial = "1", .min = -20, .max = 20, .unit = UNIT_FACTOR},
    {"residual", AT(residual), "SHARE", "of the input's own changes that is added", .initial = "1", .max = 1,
     .unit = UNIT_SHARE},
    {"motion", AT(motion), "FILE", "take the motion from this video", .asset = ASSET_CLIP},
    {0},
};

static const Preset presets[] = {
    {"melt", "mode=cut heal=0"},
    {"blink", "mode=cut heal=0.6 push=2"},
    {"smear", "mode=fluid residual=0.3 push=1.5 heal=2"},
    {"chunky", "mode=bloom block=0.07 heal=1.5"},
    {0},
};

static bool open_effect(EffectSetup *setup, Error *error) {
    const MoshParams *params = setup->params;
    setup->plan.memory = REMEMBERS_OUTPUT;
    setup->plan.needs_still = true;
    setup->plan.crops_on_subject = true;
    setup->plan.looks_for_cuts = mosh_mode(params) == MOSH_CUT;
    setup->plan.side_file = params->motion.name;
    if (mosh_mode(params) == MOSH_TRANSFER && !params->motion.name)
        return FAIL_USAGE(error, "--mode transfer needs --motion FILE");
    return true;
}

static bool render(FrameJob *job, Error *error) {
    bool is_one_picture = job->info->is_still || job->count == 1;
    if (job->index == 0 && is_one_picture && !job->side)
        log_note("%s: a still has no motion to mosh; --motion FILE lends it some", job->label ? job->label : "input");
    return mosh_render(job->state, job, error);
}

static void free_state(void *state) {
    mosh_free(state);
}

const Effect datamosh_effect = {
    .command = {"datamosh", "Melt one shot into the next, as a decoder does that has missed a key frame.",
                "reframe --zoom 1..2 -n 40 photo.jpg -f y4m | datamosh --mode bloom -o bloom.gif", .options = options,
                .main_options = "preset amount heal block", .params_size = sizeof(MoshParams), .presets = presets},
    .open = open_effect,
    .state_size = sizeof(Mosh),
    .free_state = free_state,
    .render = render,
};
