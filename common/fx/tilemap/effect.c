#include "fx/tilemap/effect.h"

#include "base/maths.h"
#include "fx/tilemap/flat_view.h"
#include "fx/tilemap/legend.h"
#include "fx/tilemap/walk_view.h"
#include "image/color/skins.h"
#include "image/resample.h"

#include <stdlib.h>

enum { LEGEND_MAX_BYTES = 1 << 20, LARGEST_MAZE_SIDE = 100 };

static const Size WALK_SIZE = {1280, 720};
static const double WALK_SECONDS = 16;
static const double WALK_SPEED = 1.5;   // cells a second
static const double LONGEST_LAP = 2000; // cells

static bool print_sample_room(Buffer *text, Error *error) {
    return buffer_printf(text, error, "%s", tile_art_sample_room);
}

#define AT(field) OPTION_AT(TilemapParams, field)
static const Option options[] = {
    {"legend", AT(legend), "FILE", "an INI file that maps names to cells of the sheet", .asset = ASSET_TEXT,
     .max_bytes = LEGEND_MAX_BYTES},
    {"tileset", AT(tileset), "FILE", "the sheet of tiles, in place of the legend's", .asset = ASSET_PICTURE},
    {"tile", AT(tile), "WxH", "a tile's size (default: the legend's, else 16x16)", .min = 1, .max = 1024,
     .unit = UNIT_PIXELS},
    {"cell", AT(cell), "N", "the map has N characters to a cell, and needs no spaces", .min = 1, .max = LONGEST_SIGN,
     .fixed = true, .unit = UNIT_COUNT},
    {"maze", AT(maze), "WxH", "make a maze of this many passages from the seed, in place of a map", .min = 1,
     .max = LARGEST_MAZE_SIDE, .unit = UNIT_CELLS},
    {"layer", AT(layers), "NAME", "of a Tiled map: draw only this layer or group; may be repeated"},
    {"hide-layer", AT(hidden_layers), "NAME", "leave this one out; may be repeated"},
    {"skin", AT(skin), "SKIN", "for the whole room: four colours, or one of", .choices = skin_names},
    {"scale", AT(scale), "N", "enlarge each pixel", .initial = "1", .min = 1, .max = 64, .fixed = true,
     .unit = UNIT_FACTOR},
    {"scroll", AT(scroll), "X,Y", "move the room this many pixels each frame", .initial = "0,0", .min = -1e4,
     .max = 1e4, .unit = UNIT_PIXELS_PER_FRAME},
    {"size", AT(size), "WxH", "show only this much, before --scale (a walk's default: 1280x720)", .min = 1,
     .max = FRAME_MAX_SIDE, .unit = UNIT_PIXELS},
    {"wrap", AT(wrap), "SHAPE", "bend the room", .initial = "none", OPTION_CHOICES("none", "tower")},
    {"view", AT(view), "VIEW", "from above, or from within", .initial = "map", OPTION_CHOICES("map", "walk")},
    {"position", AT(position), "X,Y", "of a walk's camera, in cells (default: it finds a loop)", .min = -WORLD_MAX_SIDE,
     .max = 2 * WORLD_MAX_SIDE, .unit = UNIT_CELLS},
    {"heading", AT(heading), "DEGREES", "where it looks, clockwise from the map's top", .min = -36000, .max = 36000,
     .unit = UNIT_DEGREES},
    {"fov", AT(fov), "DEGREES", "how much it sees, along the picture's longer side", .initial = "85", .min = 10,
     .max = 150, .unit = UNIT_DEGREES},
    {"speed", AT(speed), "CELLS", "it walks in a second (default: about 1.5, to end where it began)", .min = 0,
     .max = 100, .fixed = true, .unit = UNIT_CELLS_PER_SECOND},
    {"print-room", AT(print_room), NULL, "write a sample map of the built-in tiles", .unsaved = true,
     .print = print_sample_room},
    {0},
};

static const char *const advice[] = {"give --tileset, or 'tileset' under [room]",
                                     "a --legend can name it under [signs]",
                                     "if no spaces part the cells, give --cell 1"};

// What the frames of one map share: its picture at one moment, or what a walk needs.
typedef struct {
    FlatView flat;
    BlockWorld world;
    Lighting lighting;
    Route route;
    double speed; // along the route, in its effort a second
} MapState;

static bool has_position(const TilemapParams *params) {
    return !isnan(params->position[0]);
}

static bool check_view(const TilemapParams *params, Error *error) {
    if (params->view == VIEW_WALK && params->wrap != WRAP_NONE)
        return FAIL_USAGE(error, "--wrap is not for --view walk");
    if (params->view == VIEW_WALK && (params->scroll[0] != 0 || params->scroll[1] != 0))
        return FAIL_USAGE(error, "--scroll is not for --view walk; sweep --position");
    if (params->view == VIEW_WALK)
        return true;
    if (has_position(params))
        return FAIL_USAGE(error, "--position needs --view walk");
    if (!isnan(params->heading))
        return FAIL_USAGE(error, "--heading needs --view walk");
    if (!isnan(params->speed))
        return FAIL_USAGE(error, "--speed needs --view walk");
    return true;
}

static bool check(const void *values, const OptionStates *states, Error *error) {
    (void)states;
    const TilemapParams *params = values;
    if (params->tileset.name && !params->legend.name)
        return FAIL_USAGE(error, "--tileset needs a --legend that names its tiles");
    if (params->skin && !legend_parse_skin(&(Skin){0}, params->skin, error))
        return FAIL_IN(error, "--skin");
    return check_view(params, error);
}

static bool open_effect(EffectSetup *setup, Error *error) {
    const TilemapParams *params = setup->params;
    MapList *list = setup->shared;
    if (params->maze.width && setup->host->operands.count > 0)
        return FAIL_USAGE(error, "give a map or --maze, not both");
    if (!map_list_load(list, params, setup->host, error))
        return false;
    setup->plan.subjects = (TextList){list->count, (const char *const *)list->names};
    if (params->view == VIEW_WALK && !has_position(params)) {
        setup->plan.frames = (int)(WALK_SECONDS * DEFAULT_FPS);
        setup->plan.seconds = WALK_SECONDS;
        setup->plan.may_be_still = true;
        setup->plan.length_use = LENGTH_WANTED;
    }
    return true;
}

static void close_effect(void *shared) {
    map_list_free(shared);
}

static const Map *map_of(const FrameJob *job) {
    const MapList *list = job->shared;
    return &list->maps[job->subject];
}

static int64_t milliseconds_of(const FrameJob *job) {
    return llround(job->start * 1000);
}

static StateKey animation_key(const FrameJob *job) {
    const Map *map = map_of(job);
    return (StateKey){{map->is_tiled ? tiled_sprites_phase(&map->scene.sprites, milliseconds_of(job)) : 0}};
}

// A still is the first frame of the usual walk.
static bool plan_walk(const FrameJob *job, MapState *state, Error *error) {
    const TilemapParams *params = job->params;
    double seconds = job->count > 1 ? job->count * job->seconds : WALK_SECONDS;
    bool has_speed = !isnan(params->speed);
    double effort = has_speed ? fmax(seconds * params->speed, WALK_SECONDS * WALK_SPEED) : seconds * WALK_SPEED;
    if (!route_plan(&state->route, &state->world, fmin(effort, LONGEST_LAP), job->host->seed, error))
        return false;
    double laps = fmax(1, round(effort / state->route.effort));
    state->speed = has_speed ? params->speed : laps * state->route.effort / seconds;
    return true;
}

static bool prepare_map(const FrameJob *job, Error *error) {
    const TilemapParams *params = job->params;
    const MapList *list = job->shared;
    MapState *state = job->state;
    if (params->view == VIEW_MAP)
        return flat_view_prepare(&state->flat, map_of(job), &list->tiles, params->wrap, milliseconds_of(job), error);
    return world_build(&state->world, &map_of(job)->room, &list->tiles, error) &&
           lighting_build(&state->lighting, &state->world, error) &&
           (has_position(params) || plan_walk(job, state, error));
}

static void free_map(void *context) {
    MapState *state = context;
    flat_view_free(&state->flat);
    world_free(&state->world);
    lighting_free(&state->lighting);
    free(state->route.points);
}

// A map from above keeps its own size, and is then fitted to the frame.
static void make_layer(void *values, const OptionStates *states, Size size) {
    TilemapParams *params = values;
    if (params->view == VIEW_WALK && !OPTION_GIVEN(states, TilemapParams, size))
        params->size = (Size){divide_up(size.width, params->scale), divide_up(size.height, params->scale)};
}

static Size walk_size(const TilemapParams *params) {
    return params->size.width ? params->size : WALK_SIZE;
}

static Size output_size(const FrameJob *job) {
    const TilemapParams *params = job->params;
    Size size = params->view == VIEW_WALK ? walk_size(params) : flat_view_size(map_of(job), params);
    return (Size){size.width * params->scale, size.height * params->scale};
}

// A map that is animated may be drawn whole for any frame.
static double work_bytes(const FrameJob *job) {
    const TilemapParams *params = job->params;
    const Map *map = map_of(job);
    return map->is_tiled ? size_area(map->size) * (params->wrap == WRAP_TOWER ? 8 : 4) : 0;
}

static bool render_walk(FrameJob *job, Error *error) {
    const TilemapParams *params = job->params;
    const MapState *state = job->state;
    Pose pose = has_position(params) ? (Pose){params->position[0], params->position[1]}
                                     : route_pose(&state->route, state->speed * job->start);
    if (!isnan(params->heading))
        pose.heading = fmod(params->heading, 360) * RADIANS_PER_DEGREE;
    return walk_view_draw(job->out, walk_size(params), &state->world, &state->lighting, pose, params->fov, error) &&
           (params->scale == 1 || resample_in_place(job->out, output_size(job), RESAMPLE_AREA, error));
}

static bool render(FrameJob *job, Error *error) {
    const TilemapParams *params = job->params;
    const MapState *state = job->state;
    if (params->view == VIEW_WALK)
        return render_walk(job, error);
    return flat_view_draw(job->out, &state->flat, map_of(job), params, job->index, error);
}

const Effect tilemap_effect = {
    .command = {"tilemap-render", "Draw a Tiled map or a text room, from above or on a walk through it.",
                "tilemap-render --print-room | tilemap-render --scale 3 > room.png", "[MAP]...", .options = options,
                .main_options = "view skin speed", .params_size = sizeof(TilemapParams), .advice = advice,
                .check = check},
    .is_generator = true,
    .operands_are_files = true,
    .shared_size = sizeof(MapList),
    .open = open_effect,
    .close = close_effect,
    .state_size = sizeof(MapState),
    .state_key = animation_key,
    .prepare = prepare_map,
    .free_state = free_map,
    .make_layer = make_layer,
    .output_size = output_size,
    .work_bytes = work_bytes,
    .render = render,
};
