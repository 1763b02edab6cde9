#include "fx/pixelsort/effect.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/pixelsort/guide.h"
#include "fx/pixelsort/lines.h"
#include "fx/pixelsort/sort_kernel.h"

// An edge is a change of this many levels over this share of the shorter side.
static const double EDGE_LEVELS = 42, EDGE_REACH = 0.003;

static const double usual_lengths[] = {
    [RUNS_THRESHOLD] = 0.5, [RUNS_EDGES] = 0.6, [RUNS_RANDOM] = 0.15, [RUNS_ALL] = 0};

#define AT(field) OPTION_AT(SortParams, field)
static const Option options[] = {
    {"by", AT(by), "KEY", "what is put in order", .initial = "lightness",
     OPTION_CHOICES("lightness", "hue", "saturation")},
    {"runs", AT(runs), "KIND", "which stretches of a line are sorted", .initial = "threshold",
     OPTION_CHOICES("threshold", "edges", "random", "all")},
    {"threshold", AT(threshold), "LOW,HIGH", "the lightness, or for edges the contrast, of a run (default: found)",
     .max = 1, .unit = UNIT_SHARE},
    {"angle", AT(angle), "DEGREES", "clockwise; 0 sorts rows, dark to the left", .initial = "0", .min = -3600,
     .max = 3600, .unit = UNIT_DEGREES},
    {"length", AT(length), "SHARE", "the longest run, by the shorter side; 0 for no limit (default: by --runs)",
     .max = 100, .unit = UNIT_SHARE},
    {"reverse", AT(reverse), NULL, "sort the other way"},
    {"amount", AT(amount), "SHARE", "how much of each run is sorted", .initial = "1", .max = 1, .unit = UNIT_SHARE},
    {0},
};

static const Preset presets[] = {
    {"drip", "angle=90 reverse"},      {"wind", "runs=random length=0.12"}, {"melt", "runs=edges angle=90"},
    {"rain", "angle=105 length=0.25"}, {"spectrum", "by=hue angle=90"},     {0},
};

static bool check(const void *values, const OptionStates *states, Error *error) {
    const SortParams *params = values;
    if (params->threshold[0] > params->threshold[1])
        return FAIL_USAGE(error, "--threshold has its LOW above its HIGH");
    if (OPTION_TYPED(states, SortParams, threshold) && (params->runs == RUNS_RANDOM || params->runs == RUNS_ALL))
        return FAIL_USAGE(error, "--threshold is for --runs threshold and --runs edges");
    return true;
}

// Whole lines have no ends to flicker, and so need no guide.
static bool open_effect(EffectSetup *setup, Error *error) {
    (void)error;
    const SortParams *params = setup->params;
    setup->plan.memory = params->runs == RUNS_ALL ? REMEMBERS_NOTHING : REMEMBERS_OUTPUT;
    setup->plan.crops_on_subject = true;
    return true;
}

static TagJob plan_tags(const FrameJob *job) {
    const SortParams *params = job->params;
    const Guide *guide = job->state;
    TagJob tagging = {params->runs == RUNS_ALL ? job->in : &guide->picture, params};
    tagging.reach = max_int(1, (int)lround(EDGE_REACH * min_int(job->in->width, job->in->height)));
    if (!isnan(params->threshold[0])) {
        tagging.low = (float)round(255 * params->threshold[0]);
        tagging.high = (float)round(255 * params->threshold[1]);
    } else if (params->runs == RUNS_EDGES) {
        tagging.high = (float)EDGE_LEVELS;
    } else {
        tagging.low = (float)guide->band[0];
        tagging.high = (float)guide->band[1];
    }
    return tagging;
}

static bool render(FrameJob *job, Error *error) {
    const SortParams *params = job->params;
    if (params->runs != RUNS_ALL && !guide_follow(job->state, job->in, job->info, error))
        return false;
    if (!job->needs.pixels)
        return true;
    if (params->amount == 0)
        return frame_job_take_input(job, error);
    TagJob tagging = plan_tags(job);
    tagging.tags = memory_array((size_t)size_area(frame_size(job->in)), sizeof *tagging.tags, error);
    if (!tagging.tags)
        return false;
    pool_rows(job->in->height, job->in->width, DISPATCH(sort_tag_rows), &tagging);
    LineSort sort = {params->angle, isnan(params->length) ? usual_lengths[params->runs] : params->length,
                     params->amount, job->seed};
    bool ok = frame_shape(job->out, job->in->width, job->in->height, job->in->channels, error) &&
              lines_sort(job->out, job->in, tagging.tags, sort, error);
    free(tagging.tags);
    return ok;
}

static void free_state(void *state) {
    guide_free(state);
}

const Effect pixelsort_effect = {
    .command = {"pixelsort", "Sort runs of pixels into streaks, at any angle.",
                "pixelsort --angle 90 photo.jpg > sorted.png", .options = options,
                .main_options = "preset amount threshold angle length", .params_size = sizeof(SortParams),
                .presets = presets, .check = check},
    .open = open_effect,
    .state_size = sizeof(Guide),
    .free_state = free_state,
    .render = render,
};
