#include "fx/juliatile/effect.h"

#include "base/maths.h"
#include "fx/juliatile/fold.h"

#include <stdlib.h>

enum { MAX_MAP_BYTES = 110 << 20 }; // enough for 4K

typedef struct {
    Fold fold;
    Size size;
    double orbit;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"constant", AT(fold.constant), "RE,IM", "c in z^2 + c", .initial = "-0.8,0.156", .min = -100, .max = 100,
     .letter = 'c', .unit = UNIT_COORDINATE},
    {"iterations", AT(fold.iterations), "N", "steps; a fraction blends two counts", .initial = "2", .max = 10000,
     .letter = 'i', .unit = UNIT_COUNT},
    {"bias", AT(fold.bias), "X,Y", "step k also adds k times this", .initial = "0,0", .min = -100, .max = 100,
     .unit = UNIT_COORDINATE},
    {"power", AT(fold.power), "2..8", "the exponent of z", .initial = "2", .min = 2, .max = 8, .unit = UNIT_COUNT},
    {"mandelbrot", AT(fold.mandelbrot), NULL, "c is the pixel's own point", .excludes = "orbit"},
    {"bailout", AT(fold.bailout), "R", "stop a point that leaves this radius; 0 for none", .initial = "0", .max = 1e9,
     .unit = UNIT_COORDINATE},
    {"orbit", AT(orbit), "R", "move c round a circle over the frames", .initial = "0", .max = 100,
     .unit = UNIT_COORDINATE},
    {"center", AT(fold.center), "RE,IM", "the point in the middle", .initial = "0,0", .min = -1000, .max = 1000,
     .unit = UNIT_COORDINATE},
    {"zoom", AT(fold.zoom), "Z", "magnification", .initial = "1", .min = 0.001, .max = 1e14, .unit = UNIT_FACTOR},
    {"rotate", AT(fold.rotate), "DEGREES", "turn the view clockwise", .initial = "0", .min = -36000, .max = 36000,
     .unit = UNIT_DEGREES},
    {"size", AT(size), "WxH", "of the output (default: the input's)", .min = 1, .max = FRAME_MAX_SIDE,
     .unit = UNIT_PIXELS},
    {"fill", AT(fold.fill), "KIND", "what lies outside the source (also 0 to 3)", .initial = "mirror",
     .max = FILL_REPEAT, OPTION_CHOICES("transparent", "edge", "mirror", "repeat")},
    {"filter", AT(fold.filter), "KIND", "sampling", .initial = "smooth",
     OPTION_CHOICES("smooth", "bilinear", "nearest")},
    {"supersample", AT(fold.supersample), "N", "N by N samples for each pixel", .initial = "1", .min = 1, .max = 16,
     .unit = UNIT_COUNT},
    {0},
};

static const Preset presets[] = {
    {"lace", "constant=-1.1,0.15 iterations=3"},
    {"trefoil", "constant=-0.3,0.75 power=3 iterations=2 zoom=1.1"},
    {"rabbit", "constant=-0.123,0.745 iterations=8 bailout=1.3 zoom=1.1 supersample=2"},
    {"spirals", "constant=-0.75,0.2 iterations=24 bailout=1.25 zoom=1.3 supersample=2"},
    {"mandelbrot", "mandelbrot iterations=24 bailout=2 center=-0.6,0 zoom=0.85 supersample=2"},
    {"island", "constant=-0.7,0.35 iterations=5 fill=transparent zoom=0.95"},
    {"lens", "constant=0,0 iterations=1 zoom=0.8"},
    {0},
};

static bool open_effect(EffectSetup *setup, Error *error) {
    (void)error;
    const Params *params = setup->params;
    setup->plan.length_use = params->orbit > 0 ? LENGTH_NEEDED : LENGTH_UNUSED;
    return true;
}

static Size output_size(const FrameJob *job) {
    const Params *params = job->params;
    return params->size.width ? params->size : job->in_size;
}

// Frames share what stays the same: the map where only the picture changes, and otherwise the picture's pyramid.
typedef struct {
    Pyramid pyramid;
    Landings *map;
} Kept;

static bool keeps_map(const FrameJob *job) {
    const Params *params = job->params;
    return !job->first && !job->info->is_still && !job->host->has_sweep && params->orbit == 0 &&
           params->fold.supersample == 1 && fold_map_bytes(output_size(job)) <= MAX_MAP_BYTES;
}

static StateKey kept_key(const FrameJob *job) {
    if (keeps_map(job))
        return (StateKey){{0, (uint64_t)job->in_size.width, (uint64_t)job->in_size.height}};
    return (StateKey){{(uint64_t)job->info->picture}};
}

static bool build_pyramid(const FrameJob *job, Pyramid *pyramid, Error *error) {
    const Params *params = job->params;
    return pyramid_build(pyramid, job->in, params->fold.filter == FILTER_SMOOTH, error);
}

static bool prepare(const FrameJob *job, Error *error) {
    const Params *params = job->params;
    Kept *kept = job->state;
    if (!keeps_map(job))
        return build_pyramid(job, &kept->pyramid, error);
    kept->map = fold_map(output_size(job), job->in_size, &params->fold, error);
    return kept->map != NULL;
}

static void free_kept(void *state) {
    Kept *kept = state;
    free(kept->pyramid.pixels);
    free(kept->map);
}

static bool render(FrameJob *job, Error *error) {
    const Params *params = job->params;
    const Kept *kept = job->state;
    Fold fold = params->fold;
    double angle = job->count > 0 ? TAU * job->index / job->count : 0;
    fold.constant[0] += params->orbit * cos(angle);
    fold.constant[1] += params->orbit * sin(angle);
    Pyramid own = {0};
    bool ok = (!kept->map || build_pyramid(job, &own, error)) &&
              fold_render(job->out, output_size(job), kept->map ? &own : &kept->pyramid, &fold, kept->map, error);
    free(own.pixels);
    return ok;
}

const Effect juliatile_effect = {
    .command = {"juliatile", "Fold a picture through a Julia set.", "juliatile photo.jpg > folded.png",
                .options = options, .main_options = "preset constant iterations zoom rotate",
                .params_size = sizeof(Params), .presets = presets},
    .open = open_effect,
    .state_size = sizeof(Kept),
    .state_key = kept_key,
    .prepare = prepare,
    .free_state = free_kept,
    .output_size = output_size,
    .render = render,
};
