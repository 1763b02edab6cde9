#include "fx/attractor/effect.h"

#include "base/log.h"
#include "base/text.h"
#include "fx/attractor/animation/animation.h"
#include "fx/attractor/listing.h"
#include "fx/attractor/recipe.h"
#include "image/chart/sheet.h"

#include <stdlib.h>

enum { MORPH_FRAMES = 100 };

#define AT(field) OPTION_AT(AttractorParams, field)
#define VIEW(field) OPTION_AT(AttractorParams, picture.viewpoint.field)
#define TONING(field) OPTION_AT(AttractorParams, picture.toning.field)
static const Option options[] = {
    {"family", AT(family), "NAME",
     "the polynomials to search: Sprott's letter, or quadratic, cubic, quartic or quintic, with -3d or -flow"},
    {"map", AT(map), "NAME", "a named map", .choices = system_map_names, .excludes = "family"},
    {"params", AT(params), "A,B,...", "its parameters (default: a good set)", .min = -1e4, .max = 1e4,
     .excludes = "random", .unit = UNIT_AMOUNT},
    {"random", AT(random), NULL, "search for its parameters"},
    {"stabilize", AT(stabilize), NULL, "move parameters that escape or collapse to chaos nearby"},
    {"mutate", AT(mutate), "AMOUNT", "take a neighbour about this far away", .max = 10, .fixed = true,
     .unit = UNIT_AMOUNT},
    {"search", AT(search), "N", "print the codes of N seeds", .min = 1, .max = MAX_CODES, .fixed = true,
     .excludes = "sheet out-dir", .unit = UNIT_COUNT},
    {"sheet", AT(sheet), "CxR", "a contact sheet of the codes, or of seeds", .min = 1, .max = 32, .unit = UNIT_COUNT},
    {"info", AT(info), NULL, "print JSON: code, lyapunov, dimension, bounds", .excludes = "sheet"},
    {"size", AT(size), "WxH", "of the picture (default: 1920x1080; 1280x720 for an animation)", .min = 1,
     .max = FRAME_MAX_SIDE, .unit = UNIT_PIXELS},
    {"margin", VIEW(margin), "PERCENT", "of the width and of the height that is clear on each side", .initial = "6",
     .max = 49, .unit = UNIT_PERCENT},
    {"render", AT(picture.render), "KIND", "glowing density, or a lit body", .initial = "light",
     OPTION_CHOICES("light", "solid")},
    {"thickness", AT(picture.thickness), "UNITS", "of a solid's threads and sheets", .max = 5, .unit = UNIT_SCENE},
    {"points", AT(picture.points), "N", "how many to draw (default: 120 for each pixel)", .min = 1000,
     .max = HISTOGRAM_MAX_POINTS, .unit = UNIT_COUNT},
    {"palette", AT(palette), "NAME|FILE", "colours parted by commas, a file or one of", .choices = ramp_names,
     .asset = ASSET_RAMP},
    {"color-by", VIEW(color_by), "WHAT", "picks a point's colour", .initial = "density",
     OPTION_CHOICES("density", "speed", "angle", "depth")},
    {"background", TONING(background), "COLOUR", "behind the attractor; it may be transparent", .initial = "05050a"},
    {"tone", TONING(tone), "CURVE", "from density to light", .initial = "log", OPTION_CHOICES("log", "equalize")},
    {"gamma", TONING(gamma), "G", "above 1 lifts the faint parts", .initial = "1", .min = 0.1, .max = 10,
     .unit = UNIT_FACTOR},
    {"smooth", TONING(smooth), "AMOUNT", "how much sparse areas are smoothed", .initial = "1", .max = 10,
     .unit = UNIT_AMOUNT},
    {"supersample", TONING(supersample), "N",
     "anti-alias with N by N cells in a pixel (default: 2; 1 from 16 megapixels)", .min = 1, .max = 4, .fixed = true,
     .unit = UNIT_COUNT},
    {"zoom", VIEW(zoom), "Z", "magnify the middle", .initial = "1", .min = 0.01, .max = 100, .unit = UNIT_FACTOR},
    {"stretch", VIEW(stretch), "RATIO", "the most that one axis is stretched to fill the picture", .min = 1,
     .max = 1000, .unit = UNIT_FACTOR},
    CAMERA_OPTIONS(AttractorParams, picture.viewpoint.camera, 200, "500", "16"),
    {"morph", AT(morph), "CODE", "animate toward this attractor; repeatable", .excludes = "sheet search"},
    {0},
};

// In the order of causes.h.
static const char *const advice[] = {"--stabilize looks for chaos nearby", "try another --seed",
                                     "try a larger --mutate"};

static bool check(const void *values, const OptionStates *states, Error *error) {
    const AttractorParams *params = values;
    bool has_several_systems = params->morph.count || params->sheet.width || params->search > 0 || params->mutate > 0;
    if (OPTION_SWEPT(states, AttractorParams, params) && has_several_systems)
        return FAIL_USAGE(error, "a sweep of --params cannot be used with --morph, --mutate, --search or --sheet");
    if (params->morph.count > MAX_MORPHS)
        return FAIL_USAGE(error, "--morph can be given at most %d times", MAX_MORPHS);
    if (params->params.count && params->map == OPTION_UNSET)
        return FAIL_USAGE(error, "--params needs --map");
    if (params->family && text_find_name(system_family_names, params->family) < 0)
        return FAIL_USAGE(error,
                          "--family takes a capital from E to L or Q to T, or quadratic, cubic, quartic or quintic, "
                          "alone or with -3d or -flow, not '%.80s'",
                          params->family);
    return true;
}

static bool open_effect(EffectSetup *setup, Error *error) {
    const AttractorParams *params = setup->params;
    Subjects *subjects = setup->shared;
    Size grid = params->sheet;
    if (setup->host->operands.count > 0 && (params->map != OPTION_UNSET || params->family || params->random))
        return FAIL_USAGE(error, "a CODE cannot be used with --map, --family or --random");
    if (!subjects_choose(subjects, params, setup->host, error))
        return false;
    if (grid.width && subjects->count > grid.width * grid.height)
        return FAIL_USAGE(error, "--sheet %dx%d has no room for %d codes", grid.width, grid.height, subjects->count);
    if (!grid.width)
        setup->plan.subjects = (TextList){subjects->code_count, subjects->codes};
    setup->plan.frames = params->morph.count ? MORPH_FRAMES : 0;
    setup->plan.length_use = params->morph.count || setup->host->has_sweep ? LENGTH_NEEDED : LENGTH_WANTED;
    setup->plan.text_extension = params->info ? "json" : NULL;
    return params->search < 1 || listing_print(subjects, params, setup->host, error);
}

static void close_effect(void *subjects) {
    subjects_free(subjects);
}

static bool prepare(const FrameJob *job, Error *error) {
    const AttractorParams *params = job->params;
    return params->sheet.width || animation_plan(job, error);
}

static void free_animation(void *state) {
    AttractorAnimation *animation = state;
    free(animation->path);
    free(animation->dissolves);
}

static void make_layer(void *values, const OptionStates *states, Size size) {
    AttractorParams *params = values;
    params->picture.size = size;
    if (!OPTION_GIVEN(states, AttractorParams, picture.toning.background))
        params->picture.toning.background.a = 0;
}

static Size output_size(const FrameJob *job) {
    const AttractorParams *params = job->params;
    Size size = attractor_picture(params, job->count != 1).size;
    return params->sheet.width ? sheet_size(params->sheet, size) : size;
}

// For each cell: a byte on each thread, a shared word and a float, and as much again for its colour.
static double work_bytes(const FrameJob *job) {
    AttractorPicture picture = attractor_picture(job->params, job->count != 1);
    int supersample = picture.toning.supersample;
    int channels = picture.viewpoint.color_by == COLOR_BY_DENSITY ? 1 : 2;
    return size_area(output_size(job)) * supersample * supersample * channels * (pool_threads() + 8);
}

static bool dissolve_frame(const AttractorPicture *picture, const Dissolve *dissolve, const Framing *framing,
                           OutputPixels pixels, Error *error) {
    Frame frame = {0};
    Buffer deep = {0};
    OutputPixels other = {&frame, pixels.deep ? &deep : NULL};
    bool ok = picture_draw(picture, &dissolve->other, framing, other, error);
    if (ok)
        output_pixels_dissolve(pixels, other, dissolve->share);
    frame_free(&frame);
    buffer_free(&deep);
    return ok;
}

static bool draw_frame(const FrameJob *job, AttractorPicture picture, const System *system, Error *error) {
    const Subjects *subjects = job->shared;
    const AttractorAnimation *animation = job->state;
    char code[SYSTEM_CODE_SIZE];
    system_format(system, code);
    LOG_VERBOSE("%s", code);
    Ramp ramp = attractor_ramp(job->params, &animation->system);
    bool is_whole_run = job->count == 1 && !job->host->is_batch && subjects->count < 2;
    picture.ramp = &ramp;
    picture.progress = is_whole_run ? log_progress : NULL;
    Framing framing = framing_at(&animation->framings, job->index);
    OutputPixels pixels = {job->out, picture.viewpoint.camera.anaglyph ? NULL : frame_job_deep(job)};
    bool ok = picture_draw(&picture, system, &framing, pixels, error);
    if (ok && animation->dissolves && animation->dissolves[job->index].share > 0)
        ok = dissolve_frame(&picture, &animation->dissolves[job->index], &framing, pixels, error);
    if (is_whole_run)
        log_progress_end();
    return ok;
}

static bool draw(FrameJob *job, Error *error) {
    const AttractorParams *params = job->params;
    if (params->sheet.width)
        return listing_draw(job->shared, params, job->seed, job->out, error);
    AttractorPicture picture;
    System system;
    animation_frame(job, job->index, &picture, &system);
    if (!params->info)
        return draw_frame(job, picture, &system, error);
    if (picture_describe(&system, frame_job_encoded(job), error))
        return true;
    return !job->host->is_batch && subjects_blame(&system, error);
}

static bool render(FrameJob *job, Error *error) {
    return draw(job, error) && (!job->host->whole_command || recipe_write(job, &job->out->extras->comment, error));
}

const Effect attractor_effect = {
    .command = {"attractor-render", "Find strange attractors, and draw them.",
                "attractor-render --seed 7 --size 960x540 > attractor.png", "[CODE|-]...", .options = options,
                .main_options = "map render palette zoom", .params_size = sizeof(AttractorParams), .advice = advice,
                .check = check},
    .is_generator = true,
    .shared_size = sizeof(Subjects),
    .open = open_effect,
    .close = close_effect,
    .state_size = sizeof(AttractorAnimation),
    .prepare = prepare,
    .free_state = free_animation,
    .make_layer = make_layer,
    .output_size = output_size,
    .work_bytes = work_bytes,
    .render = render,
};
