#include "fx/voronoize/effect.h"

#include "base/maths.h"
#include "base/memory.h"
#include "fx/voronoize/drawing.h"
#include "fx/voronoize/sites.h"

enum { USUAL_CELLS = 3000, STIPPLE_CELLS = 16000, FEWEST_PIXELS_A_CELL = 16 };

// How long a site takes to go round its loop in a stream of unknown length.
#define DRIFT_SECONDS 4.0

typedef struct {
    MosaicLook look;
    int cells, relax, placement;
    double drift;
} Params;

typedef struct {
    bool writes_svg;
} Shared;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"cells", AT(cells), "N", "how many (default: 3000; 16000 for stipple)", .min = 1, .max = 2e6, .unit = UNIT_COUNT},
    {"style", AT(look.style), "NAME", "how a cell is painted", .initial = "flat",
     OPTION_CHOICES("flat", "glass", "stipple", "distance")},
    {"placement", AT(placement), "WHERE", "where the sites gather (default: detail; dark for stipple)",
     OPTION_CHOICES("even", "detail", "dark")},
    {"relax", AT(relax), "N", "rounds of Lloyd's algorithm, which evens the cells out", .initial = "3", .max = 200,
     .unit = UNIT_COUNT},
    {"border", AT(look.border), "PIXELS", "width of the lines between cells (default: by style)", .max = 1000,
     .unit = UNIT_PIXELS},
    {"border-color", AT(look.border_color), "COLOUR", "of those lines, and of a stipple's dots", .initial = "#14120f"},
    {"drift", AT(drift), "CELLS", "how far the sites wander over the frames", .initial = "0", .max = 10,
     .unit = UNIT_CELLS},
    {0},
};

// The sites stay from frame to frame, until the picture's size or a sweep calls for new ones.
typedef struct {
    Site *sites;
    int count;
} PlacedSites;

static bool open_effect(EffectSetup *setup, Error *error) {
    (void)error;
    setup->plan.memory = REMEMBERS_FIRST_FRAME;
    setup->plan.text_extension = setup->text_format;
    setup->plan.text_is_document = setup->text_format;
    ((Shared *)setup->shared)->writes_svg = setup->text_format;
    return true;
}

static Scatter choose_scatter(const FrameJob *job) {
    const Params *params = job->params;
    bool stipple = params->look.style == MOSAIC_STIPPLE;
    double pixels = size_area(job->in_size);
    Scatter scatter = {.cells = (int)fmin(stipple ? STIPPLE_CELLS : USUAL_CELLS, ceil(pixels / FEWEST_PIXELS_A_CELL)),
                       .relax = params->relax,
                       .placement = stipple ? PLACEMENT_DARK : PLACEMENT_DETAIL};
    if (params->cells != OPTION_UNSET)
        scatter.cells = (int)fmin(params->cells, pixels);
    if (params->placement != OPTION_UNSET)
        scatter.placement = (Placement)params->placement;
    return scatter;
}

static StateKey sites_key(const FrameJob *job) {
    Scatter scatter = choose_scatter(job);
    return (StateKey){{scatter.cells, scatter.relax, scatter.placement, job->in_size.width, job->in_size.height}};
}

static bool place_sites(const FrameJob *job, Error *error) {
    PlacedSites *placed = job->state;
    Scatter scatter = choose_scatter(job);
    *placed = (PlacedSites){sites_place(job->in, scatter, job->seed, error), scatter.cells};
    return placed->sites;
}

static bool has_settled(const FrameJob *job) {
    return !OPTION_SWEPT(job->host->options, Params, cells) && !OPTION_SWEPT(job->host->options, Params, relax);
}

static void free_sites(void *state) {
    free(((PlacedSites *)state)->sites);
}

static bool present(FrameJob *job, const Mosaic *mosaic, Error *error) {
    if (!((const Shared *)job->shared)->writes_svg)
        return frame_job_take_input(job, error) && mosaic_paint(mosaic, job->out, error);
    Svg svg = svg_begin(frame_job_encoded(job), job->in_size, job->common.dpi, error);
    drawing_write(&svg, mosaic);
    return svg_end(&svg);
}

static bool render_sites(FrameJob *job, const Site *sites, int count, Error *error) {
    const Params *params = job->params;
    Mosaic mosaic;
    bool ok =
        mosaic_open(&mosaic, job->in, sites, count, params->look, job->seed, error) && present(job, &mosaic, error);
    mosaic_close(&mosaic);
    return ok;
}

static bool render(FrameJob *job, Error *error) {
    const Params *params = job->params;
    const PlacedSites *placed = job->state;
    if (!job->needs.pixels)
        return true;
    if (params->drift == 0)
        return render_sites(job, placed->sites, placed->count, error);
    Site *moved = memory_array((size_t)placed->count, sizeof *moved, error);
    if (!moved)
        return false;
    double radius = params->drift * site_spacing(job->in_size, placed->count) / 2;
    double turns = job->count > 0 ? (double)job->index / job->count : job->start / DRIFT_SECONDS;
    sites_drift(moved, placed->sites, placed->count, radius, turns, job->seed);
    bool ok = render_sites(job, moved, placed->count, error);
    free(moved);
    return ok;
}

const Effect voronoize_effect = {
    .command = {"voronoize", "Turn a picture into Voronoi cells: a mosaic, stained glass or stipple.",
                "voronoize --style glass photo.jpg > glass.png", .options = options,
                .main_options = "style cells border drift", .params_size = sizeof(Params)},
    .text_formats = "svg",
    .shared_size = sizeof(Shared),
    .open = open_effect,
    .state_size = sizeof(PlacedSites),
    .state_key = sites_key,
    .prepare = place_sites,
    .free_state = free_sites,
    .has_settled = has_settled,
    .render = render,
};
