#include "base/maths.h"
#include "base/memory.h"
#include "fx/brickify/bricks.h"
#include "fx/brickify/plan.h"
#include "run/image_tool.h"
#include "run/palette_file.h"

enum { USUAL_STUDS = 64, SMALLEST_USUAL_SIDE = 16, LARGEST_SIDE = 512, TALLEST_SHAPE = 4 };

typedef struct {
    Masonry masonry;
    int stud_size;
    const char *palette;
    bool parts, plan;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"studs", AT(masonry.studs), "N", "studs across (default: 64)", .min = 1, .max = 2000},
    {"stud-size", AT(stud_size), "PIXELS", "from one stud to the next (default: to suit the input)", .min = 2,
     .max = LARGEST_SIDE},
    {"palette", AT(palette), "NAME|FILE", "a .gpl file, a hex list or one of", .initial = "bricks",
     .choices = palette_names},
    {"dither", AT(masonry.dither), NULL, "mix bricks to make the colours between them"},
    {"singles", AT(masonry.singles), NULL, "use only 1x1 bricks"},
    {"parts", AT(parts), NULL, "write the parts list as TSV"},
    {"plan", AT(plan), NULL, "draw a numbered building plan"},
    {0},
};

static bool start(const Arguments *arguments, const void *values, Plan *plan, Error *error) {
    const Params *params = values;
    plan->text_extension = params->parts ? "tsv" : NULL;
    return arguments_exclusive(arguments, "parts", "plan", error) &&
           (plan->shared = memory_array(1, sizeof(Palette), error)) &&
           palette_load(plan->shared, params->palette, error);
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

static bool render(Shot *shot, Error *error) {
    const Params *params = shot->params;
    Masonry masonry = params->masonry;
    if (masonry.studs == OPTION_UNSET)
        masonry.studs = usual_studs(shot->in);
    Wall wall = {0};
    bool ok = wall_build(&wall, shot->in, shot->shared, masonry, error);
    if (ok && params->parts)
        ok = wall_write_parts(&wall, shot->index, shot->index == 0, shot->bytes, error);
    else if (ok && params->plan)
        ok = plan_draw(shot->out, &wall, max_int(params->stud_size, PLAN_SMALLEST_SIDE), error);
    else if (ok)
        ok = bricks_draw(shot->out, &wall,
                         params->stud_size == OPTION_UNSET ? usual_side(shot->in, &wall) : params->stud_size, error);
    free(wall.studs);
    return ok;
}

int main(int argc, char **argv) {
    static const ImageTool tool = {
        .command = {"brickify", "Build a picture out of toy bricks.", "brickify photo.jpg > bricks.png",
                    .options = options},
        .params_size = sizeof(Params),
        .start = start,
        .render = render,
    };
    return image_tool_main(&tool, argc, argv);
}
