#include "base/maths.h"
#include "base/memory.h"
#include "fx/voronoize/mosaic.h"
#include "fx/voronoize/sites.h"
#include "run/image_tool.h"

#include <string.h>

enum { USUAL_CELLS = 3000, STIPPLE_CELLS = 16000, FEWEST_PIXELS_A_CELL = 16 };

// How long a site takes to go round its loop in a stream of unknown length.
#define DRIFT_SECONDS 4.0

typedef struct {
    Mosaic mosaic;
    int cells, relax, placement;
    double drift;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"cells", AT(cells), "N", "how many (default: 3000; 16000 for stipple)", .min = 1, .max = 2e6},
    {"style", AT(mosaic.style), "NAME", "how a cell is painted", .initial = "flat",
     OPTION_CHOICES("flat", "glass", "stipple", "distance")},
    {"placement", AT(placement), "WHERE", "where the sites gather (default: detail; dark for stipple)",
     OPTION_CHOICES("even", "detail", "dark")},
    {"relax", AT(relax), "N", "rounds of Lloyd's algorithm, which evens the cells out", .initial = "3", .max = 200},
    {"border", AT(mosaic.border), "PIXELS", "width of the lines between cells (default: by style)", .max = 1000},
    {"border-color", AT(mosaic.border_color), "COLOUR", "of those lines, and of a stipple's dots",
     .initial = "#14120f"},
    {"drift", AT(drift), "CELLS", "how far the sites wander over the frames", .initial = "0", .max = 10},
    {0},
};

// The sites stay from frame to frame, until the picture's size or a sweep calls for new ones.
typedef struct {
    Site *sites;
    Scatter scatter;
    Size size;
} Placed;

static bool start(const Arguments *arguments, const void *params, Plan *plan, Error *error) {
    (void)arguments, (void)params, (void)error;
    return plan->has_memory = true;
}

static bool place_sites(const Shot *shot, Placed *placed, Error *error) {
    const Params *params = shot->params;
    bool stipple = params->mosaic.style == MOSAIC_STIPPLE;
    double pixels = (double)shot->in->width * shot->in->height;
    double cells = params->cells != OPTION_UNSET
                       ? fmin(params->cells, pixels)
                       : fmin(stipple ? STIPPLE_CELLS : USUAL_CELLS, ceil(pixels / FEWEST_PIXELS_A_CELL));
    Placed wanted = {placed->sites,
                     {(int)cells, params->relax,
                      params->placement != OPTION_UNSET ? (Placement)params->placement
                      : stipple                         ? PLACEMENT_DARK
                                                        : PLACEMENT_DETAIL},
                     {shot->in->width, shot->in->height}};
    if (memcmp(&wanted.scatter, &placed->scatter, sizeof wanted.scatter) == 0 &&
        memcmp(&wanted.size, &placed->size, sizeof wanted.size) == 0)
        return true;
    free(placed->sites);
    *placed = wanted;
    return (placed->sites = sites_place(shot->in, wanted.scatter, shot->seed, error));
}

static bool render(Shot *shot, Error *error) {
    const Params *params = shot->params;
    Placed *placed = shot->state;
    if (!place_sites(shot, placed, error))
        return false;
    if (shot->skipped)
        return true;
    int count = placed->scatter.cells;
    Site *moved = params->drift > 0 ? memory_array((size_t)count, sizeof *moved, error) : NULL;
    if (moved)
        sites_drift(moved, placed->sites, count, params->drift * mosaic_spacing(shot->in, count) / 2,
                    shot->count > 0 ? (double)shot->index / shot->count : shot->start / DRIFT_SECONDS, shot->seed);
    bool ok = (moved || params->drift == 0) && shot_take_input(shot, error) &&
              mosaic_paint(shot->out, moved ? moved : placed->sites, count, &params->mosaic, error);
    free(moved);
    return ok;
}

static void close_placed(void *state) {
    free(((Placed *)state)->sites);
}

int main(int argc, char **argv) {
    static const ImageTool tool = {
        .command = {"voronoize", "Turn a picture into Voronoi cells: a mosaic, stained glass or stipple.",
                    "voronoize --style glass photo.jpg > glass.png", .options = options},
        .params_size = sizeof(Params),
        .state_size = sizeof(Placed),
        .start = start,
        .render = render,
        .close = close_placed,
    };
    return image_tool_main(&tool, argc, argv);
}
