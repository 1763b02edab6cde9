#include "fx/brickify/effect.h"

#include "base/maths.h"
#include "base/text.h"
#include "fx/brickify/bricks.h"
#include "fx/brickify/parts.h"
#include "fx/brickify/plan.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_STUDS = 64, SMALLEST_USUAL_SIDE = 16, LARGEST_SIDE = 512, TALLEST_SHAPE = 4 };

typedef struct {
    Masonry masonry;
    int stud_size;
    Asset palette;
    PieceKind pieces;
    bool parts, plan;
} Params;

typedef struct {
    BrickStock stock;
    StockChoice colors;
    bool writes_order;
    char separator; // of a parts list that is a table
} Shared;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"studs", AT(masonry.studs), "N", "studs across (default: 64)", .min = 1, .max = 2000, .unit = UNIT_COUNT},
    {"stud-size", AT(stud_size), "PIXELS", "from one stud to the next (default: to suit the input)", .min = 2,
     .max = LARGEST_SIDE, .unit = UNIT_PIXELS},
    {"palette", AT(palette), "NAME|FILE", "a palette file or one of", .initial = "bricks", .choices = palette_names,
     .asset = ASSET_PALETTE},
    {"colors", AT(masonry.colors), "N", "use at most this many of them", .min = 1, .max = PALETTE_MAX_COLORS,
     .unit = UNIT_COUNT},
    {"dither", AT(masonry.dither), NULL, "mix bricks to make the colours between them"},
    {"singles", AT(masonry.singles), NULL, "use only 1x1 bricks"},
    {"parts", AT(parts), NULL, "write the parts list as TSV, or to a .csv file, or for BrickLink to an .xml file",
     .excludes = "plan"},
    {"pieces", AT(pieces), "KIND", "what the BrickLink list asks for", .initial = "plates",
     OPTION_CHOICES("plates", "bricks")},
    {"plan", AT(plan), NULL, "draw a numbered building plan"},
    {0},
};

static bool open_effect(EffectSetup *setup, Error *error) {
    const Params *params = setup->params;
    Shared *shared = setup->shared;
    const char *format = setup->text_format ? setup->text_format : "tsv";
    shared->separator = strcmp(format, "csv") == 0 ? ',' : '\t';
    setup->plan.text_extension = params->parts ? format : NULL;
    shared->writes_order = params->parts && strcmp(format, "xml") == 0;
    if (!stock_open(&shared->stock, &shared->colors, params->palette.palette,
                    text_same_name(params->palette.name, "bricks"), error))
        return false;
    if (shared->writes_order && !stock_check_numbers(&shared->stock, &shared->colors, error))
        return FAIL_IN(error, "%s", params->palette.label);
    return true;
}

// A very tall picture gets fewer studs across, so that its wall is of a size to look at.
static int usual_studs(const Frame *picture) {
    return clamp_int(USUAL_STUDS * TALLEST_SHAPE * picture->width / picture->height, 1, USUAL_STUDS);
}

// Near the input's size, and even, as video wants.
static int usual_side(const Frame *picture, const Wall *wall) {
    int side = 2 * (int)lround(picture->width / (2.0 * wall->size.width)),
        longer = max_int(wall->size.width, wall->size.height);
    return clamp_int(min_int(max_int(side, SMALLEST_USUAL_SIDE), FRAME_MAX_SIDE / longer), 2, LARGEST_SIDE);
}

static bool present_wall(FrameJob *job, const Wall *wall, Error *error) {
    const Params *params = job->params;
    const Shared *shared = job->shared;
    if (shared->writes_order && !job->first)
        return FAIL(error, "a wanted list is for one picture; pick one with --frame-range");
    if (shared->writes_order)
        return parts_write_wanted_list(wall, shared->stock.numbers, params->pieces, frame_job_encoded(job), error);
    if (params->parts)
        return parts_write_table(wall, job->index, shared->separator, frame_job_encoded(job), error);
    if (params->plan)
        return plan_draw(job->out, wall, max_int(params->stud_size, PLAN_SMALLEST_SIDE), error);
    int side = params->stud_size == OPTION_UNSET ? usual_side(job->in, wall) : params->stud_size;
    return bricks_draw(job->out, wall, side, error);
}

static bool render(FrameJob *job, Error *error) {
    const Params *params = job->params;
    Masonry masonry = params->masonry;
    if (masonry.studs == OPTION_UNSET)
        masonry.studs = usual_studs(job->in);
    if (masonry.colors == OPTION_UNSET)
        masonry.colors = PALETTE_MAX_COLORS;
    const Shared *shared = job->shared;
    Wall wall = {0};
    bool ok =
        wall_build(&wall, job->in, &shared->stock, shared->colors, masonry, error) && present_wall(job, &wall, error);
    free(wall.studs);
    return ok;
}

const Effect brickify_effect = {
    .command = {"brickify", "Build a picture out of toy bricks.", "brickify photo.jpg > bricks.png", .options = options,
                .main_options = "studs colors dither", .params_size = sizeof(Params)},
    .text_formats = "tsv csv xml",
    .shared_size = sizeof(Shared),
    .open = open_effect,
    .render = render,
};
