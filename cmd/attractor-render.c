#include "base/memory.h"
#include "base/text.h"
#include "cli/recipe.h"
#include "cli/report.h"
#include "fx/attractor/film.h"
#include "fx/attractor/path.h"
#include "fx/attractor/search.h"
#include "image/sheet.h"
#include "io/source.h"
#include "run/image_run.h"
#include "run/ramp_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Portrait portrait;
    const char *family, *palette;
    int map, search;
    NumberList params, rotate;
    TextList morph;
    Size sheet;
    double mutate;
    bool random, stabilize, info;
} Params;

enum { MAX_CODES = 100000, MAX_LIST_BYTES = 16 << 20, MAX_MORPHS = 63, MORPH_FRAMES = 100 };
static const Size DEFAULT_SIZE = {1920, 1080}, DEFAULT_ANIMATION_SIZE = {1280, 720}, DEFAULT_CELL_SIZE = {512, 384};

#define AT(field) OPTION_AT(Params, field)
#define VIEW(field) OPTION_AT(Params, portrait.viewpoint.field)
#define FINISH(field) OPTION_AT(Params, portrait.finish.field)
static const Option options[] = {
    {"family", AT(family), "NAME",
     "the polynomials to search: Sprott's letter, or quadratic, cubic, quartic or quintic, with -3d or -flow"},
    {"map", AT(map), "NAME", "a named map", .choices = system_map_names},
    {"params", AT(params), "A,B,...", "its parameters (default: a good set)", .min = -1e4, .max = 1e4},
    {"random", AT(random), NULL, "search for its parameters"},
    {"stabilize", AT(stabilize), NULL, "move parameters that escape or collapse to chaos nearby"},
    {"mutate", AT(mutate), "AMOUNT", "take a neighbour about this far away", .max = 10, .fixed = true},
    {"search", AT(search), "N", "print the codes of N seeds", .min = 1, .max = MAX_CODES, .fixed = true},
    {"sheet", AT(sheet), "CxR", "a contact sheet of the codes, or of seeds", .min = 1, .max = 32},
    {"info", AT(info), NULL, "print JSON: code, lyapunov, dimension, bounds"},
    {"size", AT(portrait.size), "WxH", "of the picture (default: 1920x1080; 1280x720 if animated)", .min = 1,
     .max = FRAME_MAX_SIDE},
    {"points", AT(portrait.points), "N", "how many to draw (default: 120 for each pixel)", .min = 1000,
     .max = TALLY_MAX_POINTS},
    {"palette", AT(palette), "NAME|FILE", "colours parted by commas, a file or one of", .choices = ramp_names},
    {"color-by", VIEW(color_by), "WHAT", "picks a point's colour", .initial = "density",
     OPTION_CHOICES("density", "speed", "angle", "depth")},
    {"background", FINISH(background), "COLOUR", "behind the attractor; it may be transparent", .initial = "05050a"},
    {"tone", FINISH(tone), "CURVE", "from density to light", .initial = "log", OPTION_CHOICES("log", "equalize")},
    {"gamma", FINISH(gamma), "G", "above 1 lifts the faint parts", .initial = "1", .min = 0.1, .max = 10},
    {"smooth", FINISH(smooth), "AMOUNT", "how much sparse areas are smoothed", .initial = "1", .max = 10},
    {"supersample", FINISH(supersample), "N", "anti-alias with N by N cells in a pixel", .initial = "2", .min = 1,
     .max = 4, .fixed = true},
    {"zoom", VIEW(zoom), "Z", "magnify the middle", .initial = "1", .min = 0.01, .max = 100},
    {"stretch", VIEW(stretch), "RATIO", "the most that one axis is stretched to fill the picture", .min = 1,
     .max = 1000},
    {"rotate", AT(rotate), "YAW,PITCH[,ROLL]", "turn the view, in degrees", .min = -36000, .max = 36000},
    {"focal", VIEW(focal), "UNITS", "depth z is drawn at scale f/(f+z); the attractor is 200 long", .initial = "500",
     .min = 200, .max = 1e6},
    {"anaglyph", VIEW(anaglyph), NULL, "red-cyan stereo, for a 3D attractor"},
    {"eye-distance", VIEW(eye_distance), "UNITS", "between the two eyes", .initial = "16", .max = 100},
    {"morph", AT(morph), "CODE", "animate toward this attractor; repeatable"},
    {0},
};

typedef struct {
    const Family *searched; // if there are no systems to start from
    Buffer systems, codes;  // System; char *, as they were given, unless an option made the one system
    Buffer list;            // standard input
    int count;
    System morphs[MAX_MORPHS];
    Ramp ramp;
} Shared;

typedef struct {
    System system;
    System *path; // one for each frame, if the system changes
    Film film;
} State;

static bool read_code(System *system, const char *code, Error *error) {
    int spare;
    if (!system_parse(system, code, &spare, error))
        return FAIL_IN(error, "%.200s", code);
    if (spare)
        report("%.200s: %s codes have %d letters after the first, so this one is %s", code, system->family->name,
               system->family->count, spare > 0 ? "cut" : "padded with M");
    return true;
}

static bool add_code(Shared *shared, const char *code, Error *error) {
    System system;
    return (shared->count++ < MAX_CODES || FAIL(error, "more than the limit of %d codes", MAX_CODES)) &&
           read_code(&system, code, error) && buffer_append(&shared->systems, &system, sizeof system, error) &&
           buffer_append(&shared->codes, &code, sizeof code, error);
}

static bool add_listed_codes(Shared *shared, Error *error) {
    if (shared->list.data)
        return FAIL_USAGE(error, "standard input can be read only once");
    if (!source_load_text("-", MAX_LIST_BYTES, &shared->list, error))
        return false;
    int number = 1, before = shared->count;
    for (char *cursor = (char *)shared->list.data, *line; (line = text_next_line(&cursor)); number++)
        if ((line = system_code_in_line(line)) && !add_code(shared, line, error))
            return error->kind = ERROR_FAILURE, FAIL_IN(error, "standard input: line %d", number);
    return shared->count > before || FAIL(error, "standard input: holds no codes");
}

static bool choose_subjects(const Arguments *arguments, const Params *params, Shared *shared, Error *error) {
    bool has_map = params->map != OPTION_UNSET,
         wants_3d = params->portrait.viewpoint.anaglyph || params->portrait.viewpoint.color_by == COLOR_BY_DEPTH;
    if (arguments->operand_count > 0 && (has_map || params->family || params->random))
        return FAIL_USAGE(error, "a CODE cannot be used with --map, --family or --random");
    if (params->params.count && !has_map)
        return FAIL_USAGE(error, "--params needs --map");
    if (params->family && text_find_name(system_family_names, params->family) < 0)
        return FAIL_USAGE(error,
                          "--family takes a capital from E to L or Q to T, or quadratic, cubic, quartic or quintic, "
                          "alone or with -3d or -flow, not '%.80s'",
                          params->family);
    for (int i = 0; i < arguments->operand_count; i++)
        if (!(strcmp(arguments->operands[i], "-") == 0 ? add_listed_codes(shared, error)
                                                       : add_code(shared, arguments->operands[i], error)))
            return false;
    const char *name = has_map ? system_map_names[params->map] : params->family ? params->family : wants_3d ? "I" : "E";
    shared->searched = system_family(name);
    if (params->params.count) {
        System system;
        shared->count = 1;
        return system_from_params(&system, shared->searched, params->params.values, params->params.count, error) &&
               buffer_append(&shared->systems, &system, sizeof system, error);
    }
    bool wants_many = (params->search > 0 || params->sheet.width) && !(params->mutate > 0);
    return !has_map || params->random || wants_many || add_code(shared, name, error);
}

static bool stabilize(System *system, uint64_t seed, Error *error) {
    char from[SYSTEM_CODE_SIZE], to[SYSTEM_CODE_SIZE];
    Fate fate;
    system_format(system, from);
    if (!search_stabilize(system, seed, &fate, error))
        return false;
    system_format(system, to);
    if (fate != FATE_CHAOTIC)
        report("%.200s: %s; stabilized as %s", from, survey_fate_text(fate), to);
    return true;
}

// Item `item` of the run. Where a search or a sheet has more places than items, they take the following seeds.
static bool find_system(const Params *params, const Shared *shared, uint64_t seed, int item, System *system,
                        Error *error) {
    bool mutates = params->mutate > 0;
    uint64_t own_seed = seed + (uint64_t)(item / max_int(shared->count, 1));
    if (shared->count > 0)
        *system = ((const System *)shared->systems.data)[item % shared->count];
    else if (!search_family(system, shared->searched, mutates ? seed : own_seed, error))
        return false;
    return (!params->stabilize || stabilize(system, seed, error)) &&
           (!mutates || search_neighbour(system, params->mutate, own_seed, error));
}

// How many of `places` can be filled.
static int items_for(const Params *params, const Shared *shared, int places) {
    return shared->count == 0 || params->mutate > 0 ? places : min_int(shared->count, places);
}

static bool name_the_code(const System *system, Error *error) {
    char code[SYSTEM_CODE_SIZE];
    system_format(system, code);
    return FAIL_IN(error, "%.200s", code);
}

typedef struct {
    const Params *params;
    const Shared *shared;
    uint64_t seed;
    Buffer *lines; // for --search
    Sheet sheet;
} Many;

static bool list_item(void *context, int item, Error *error) {
    const Many *many = context;
    System system;
    char code[SYSTEM_CODE_SIZE];
    if (!find_system(many->params, many->shared, many->seed, item, &system, error))
        return false;
    system_format(&system, code);
    return many->params->info ? portrait_describe(&system, &many->lines[item], error) || name_the_code(&system, error)
                              : buffer_printf(&many->lines[item], error, "%s\n", code);
}

static bool list_items(const Params *params, const Shared *shared, uint64_t seed, Buffer *answer, Error *error) {
    int count = items_for(params, shared, params->search);
    Many many = {params, shared, seed, memory_zeroed((size_t)count, sizeof(Buffer), error)};
    bool ok = many.lines && pool_try(count, list_item, &many, error);
    for (int i = 0; many.lines && i < count; i++) {
        ok = ok && buffer_append(answer, many.lines[i].data, many.lines[i].size, error);
        buffer_free(&many.lines[i]);
    }
    free(many.lines);
    return ok;
}

static bool sweeps_params(const Arguments *arguments) {
    return arguments_find(arguments, "params")->sweep.count > 1;
}

static bool check_options(const Arguments *arguments, const Params *params, Error *error) {
    static const char *const clashes[][2] = {{"map", "family"},    {"params", "random"}, {"search", "sheet"},
                                             {"info", "sheet"},    {"morph", "sheet"},   {"morph", "search"},
                                             {"search", "out-dir"}};
    for (int i = 0; i < COUNT_OF(clashes); i++)
        if (!arguments_exclusive(arguments, clashes[i][0], clashes[i][1], error))
            return false;
    if (params->rotate.count == 1 || params->rotate.count > 3)
        return FAIL_USAGE(error, "--rotate takes YAW,PITCH or YAW,PITCH,ROLL");
    if (sweeps_params(arguments) &&
        (params->morph.count || params->sheet.width || params->search > 0 || params->mutate > 0))
        return FAIL_USAGE(error, "a sweep of --params cannot be used with --morph, --mutate, --search or --sheet");
    return params->morph.count <= MAX_MORPHS || FAIL_USAGE(error, "--morph can be given at most %d times", MAX_MORPHS);
}

static bool start(const Arguments *arguments, const void *values, Plan *plan, Error *error) {
    const Params *params = values;
    Shared *shared = plan->shared = memory_zeroed(1, sizeof *shared, error);
    if (!shared || !check_options(arguments, params, error) ||
        (params->palette && !ramp_load(&shared->ramp, params->palette, error)) ||
        !choose_subjects(arguments, params, shared, error))
        return false;
    for (int i = 0; i < params->morph.count; i++)
        if (!read_code(&shared->morphs[i], params->morph.items[i], error))
            return false;
    if (params->sheet.width && shared->count > params->sheet.width * params->sheet.height)
        return FAIL_USAGE(error, "--sheet %dx%d has no room for %d codes", params->sheet.width, params->sheet.height,
                          shared->count);
    if (!params->sheet.width && shared->codes.size > 0)
        plan->items = (const char *const *)shared->codes.data, plan->item_count = shared->count;
    plan->frames = params->morph.count ? MORPH_FRAMES : 0;
    plan->text_extension = params->info ? "json" : NULL;
    return params->search < 1 || list_items(params, shared, arguments->common.seed, &plan->answer, error);
}

static void stop(void *data) {
    Shared *shared = data;
    buffer_free(&shared->systems), buffer_free(&shared->codes), buffer_free(&shared->list);
    free(shared);
}

static Portrait portrait_of(const Params *params, bool is_animated) {
    Portrait portrait = params->portrait;
    if (!portrait.size.width)
        portrait.size = params->sheet.width ? DEFAULT_CELL_SIZE : is_animated ? DEFAULT_ANIMATION_SIZE : DEFAULT_SIZE;
    portrait.is_brief = is_animated || params->sheet.width;
    for (int i = 0; i < 3; i++)
        portrait.viewpoint.rotate[i] = !params->rotate.count      ? NAN
                                       : i < params->rotate.count ? params->rotate.values[i]
                                                                  : 0;
    return portrait;
}

static Ramp ramp_for(const Params *params, const Shared *shared, const System *system) {
    bool is_named = !params->palette || text_find_name(ramp_names, params->palette) >= 0;
    Ramp ramp = params->palette ? shared->ramp : portrait_own_ramp(&params->portrait, system);
    if (is_named)
        portrait_suit_ground(&params->portrait, &ramp);
    return ramp;
}

static bool check_depth(const Params *params, const System *system, Error *error) {
    const Viewpoint *viewpoint = &params->portrait.viewpoint;
    return system->family->dimensions == 3 || (!viewpoint->anaglyph && viewpoint->color_by != COLOR_BY_DEPTH) ||
           FAIL_USAGE(error, "%s needs a 3D attractor, and %s is flat",
                      viewpoint->anaglyph ? "--anaglyph" : "--color-by depth", system->family->name);
}

static bool place_item(void *context, int item, Error *error) {
    const Many *many = context;
    System system;
    if (!find_system(many->params, many->shared, many->seed, item, &system, error) ||
        !check_depth(many->params, &system, error))
        return false;
    char code[SYSTEM_CODE_SIZE], label[SYSTEM_CODE_SIZE + 32];
    system_format(&system, code);
    const char *shown = system.family->letter ? code : strchr(code, ':') + 1;
    if (many->shared->count == 0 || many->params->mutate > 0)
        snprintf(label, sizeof label, "%" PRIu64 " %s", many->seed + (uint64_t)(item / max_int(many->shared->count, 1)),
                 shown);
    else
        snprintf(label, sizeof label, "%s", code);
    Ramp ramp = ramp_for(many->params, many->shared, &system);
    Portrait portrait = portrait_of(many->params, false);
    Frame picture = {0};
    portrait.size = many->sheet.cell, portrait.ramp = &ramp;
    bool ok = (portrait_draw(&portrait, &system, NULL, &picture, error) || name_the_code(&system, error)) &&
              sheet_place(&many->sheet, item, &picture, label, error);
    frame_free(&picture);
    return ok;
}

static bool draw_sheet(Shot *shot, Error *error) {
    const Params *params = shot->params;
    Many many = {params, shot->shared, shot->seed};
    return sheet_begin(&many.sheet, shot->out, params->sheet, portrait_of(params, false).size, error) &&
           pool_try(items_for(params, shot->shared, params->sheet.width * params->sheet.height), place_item, &many,
                    error);
}

static bool is_eased(const Arguments *arguments) {
    return arguments_find(arguments, "ease")->sweep.keys[0].whole == EASE_SMOOTH;
}

static Params params_at(const Shot *shot, int frame) {
    Params params = *(const Params *)shot->params;
    arguments_sweep(shot->arguments, GROUP_TOOL, arguments_position(shot->arguments, frame, shot->count),
                    is_eased(shot->arguments), &params);
    return params;
}

static void describe_frame(const void *context, int frame, Portrait *portrait, System *system) {
    const Shot *shot = context;
    const State *state = shot->state;
    Params params = params_at(shot, frame);
    *portrait = portrait_of(&params, shot->count > 1), *system = state->path ? state->path[frame] : state->system;
}

static bool lay_sweep(const Shot *shot, State *state, Error *error) {
    for (int frame = 0; frame < shot->count; frame++) {
        NumberList list = params_at(shot, frame).params;
        state->path[frame] = state->system;
        memcpy(state->path[frame].params, list.values, (size_t)list.count * sizeof(double));
        if (state->system.family->formula == FORMULA_ICON &&
            !system_from_params(&state->path[frame], state->system.family, list.values, list.count, error))
            return false;
    }
    return true;
}

static bool lay_morph(const Shot *shot, State *state, Error *error) {
    const Params *params = shot->params;
    int count = params->morph.count + 1;
    System keys[MAX_MORPHS + 1] = {state->system};
    memcpy(keys + 1, ((const Shared *)shot->shared)->morphs, (size_t)(count - 1) * sizeof *keys);
    for (int i = 1; i < count; i++)
        if (params->stabilize && !stabilize(&keys[i], shot->seed, error))
            return false;
    return path_lay(state->path, shot->count, keys, count, is_eased(shot->arguments), error);
}

static bool begin_sequence(const Shot *shot, State *state, Error *error) {
    Params params = params_at(shot, 0);
    int moved = 0;
    if (!find_system(&params, shot->shared, shot->seed, shot->item, &state->system, error) ||
        !check_depth(&params, &state->system, error))
        return false;
    if (params.morph.count || sweeps_params(shot->arguments)) {
        if (shot->count > PATH_MAX_FRAMES)
            return FAIL_USAGE(error, "a morph or a sweep of --params takes at most %d frames", PATH_MAX_FRAMES);
        if (!(state->path = memory_array((size_t)shot->count, sizeof *state->path, error)) ||
            !(params.morph.count ? lay_morph : lay_sweep)(shot, state, error) ||
            !path_bend(state->path, shot->count, shot->seed, &moved, error))
            return false;
        REPORT_VERBOSE("%d of %d frames leave the straight path to stay chaotic", moved, shot->count);
    }
    return params.info || film_plan(&state->film, shot->count, describe_frame, shot, error) ||
           (!shot->arguments->common.out_dir && name_the_code(&state->system, error));
}

// The code stands in for the options that chose it, unless the picture has more than one.
static bool write_recipe(const Shot *shot, Error *error) {
    static const char *const choosers[] = {"family", "map",    "params",      "random",
                                           "mutate", "frames", "frame-range", NULL};
    const Params *params = shot->params;
    const Shared *shared = shot->shared;
    bool has_code = !params->sheet.width && !sweeps_params(shot->arguments);
    char code[SYSTEM_CODE_SIZE];
    bool ok = buffer_printf(shot->comment, error, "%s", shot->arguments->command->name);
    if (has_code) {
        system_format(&((const State *)shot->state)->system, code);
        ok = ok && recipe_add_word(shot->comment, code, error);
    }
    for (int i = 0; ok && !has_code && shot->arguments->operand_count > 0 && i < shared->count; i++) {
        system_format((const System *)shared->systems.data + i, code);
        ok = recipe_add_word(shot->comment, code, error);
    }
    return ok &&
           recipe_add_options(shot->comment, shot->arguments, has_code ? choosers : choosers + COUNT_OF(choosers) - 3,
                              error) &&
           ((shot->count == 1 && !params->morph.count) ||
            buffer_printf(shot->comment, error, " --frames=%d --frame-range=%d:%d", shot->count, shot->index,
                          shot->index + 1));
}

static bool render(Shot *shot, Error *error) {
    const Params *params = shot->params;
    State *state = shot->state;
    if (params->sheet.width)
        return draw_sheet(shot, error) && write_recipe(shot, error);
    if (shot->first && !begin_sequence(shot, state, error))
        return false;
    Portrait portrait;
    System system;
    char code[SYSTEM_CODE_SIZE];
    describe_frame(shot, shot->index, &portrait, &system);
    if (params->info)
        return portrait_describe(&system, shot->bytes, error) ||
               (!shot->arguments->common.out_dir && name_the_code(&system, error));
    system_format(&system, code);
    REPORT_VERBOSE("%s", code);
    Ramp ramp = ramp_for(params, shot->shared, &state->system);
    portrait.ramp = &ramp;
    portrait.progress =
        shot->count == 1 && !shot->arguments->common.out_dir && ((const Shared *)shot->shared)->count < 2
            ? report_progress
            : NULL;
    Framing framing = film_framing(&state->film, shot->index);
    bool ok = portrait_draw(&portrait, &system, &framing, shot->out, error) && write_recipe(shot, error);
    if (portrait.progress)
        report_progress_end();
    return ok;
}

static void close_state(void *state) {
    free(((State *)state)->path);
}

int main(int argc, char **argv) {
    static const ImageTool tool = {
        .command = {"attractor-render", "Find strange attractors, and draw them.",
                    "attractor-render --seed 7 --size 960x540 > attractor.png", "[CODE|-]...", options},
        .params_size = sizeof(Params),
        .state_size = sizeof(State),
        .is_generator = true,
        .start = start,
        .render = render,
        .close = close_state,
        .stop = stop,
    };
    return image_tool_main(&tool, argc, argv);
}
