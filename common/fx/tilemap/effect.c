#include "fx/tilemap/effect.h"

#include "base/maths.h"
#include "fx/tilemap/art.h"
#include "fx/tilemap/legend.h"
#include "fx/tilemap/room_list.h"
#include "fx/tilemap/tower.h"
#include "image/resample.h"
#include "image/skins.h"

enum { LEGEND_MAX_BYTES = 1 << 20 };

static bool print_sample_room(Buffer *text, Error *error) {
    return buffer_printf(text, error, "%s", tile_art_sample_room);
}

#define AT(field) OPTION_AT(TilemapParams, field)
static const Option options[] = {
    {"legend", AT(legend), "FILE", "an INI file that maps names to cells of the sheet", .input = INPUT_TEXT,
     .max_bytes = LEGEND_MAX_BYTES},
    {"tileset", AT(tileset), "FILE", "the sheet of tiles, in place of the legend's", .input = INPUT_PICTURE},
    {"tile", AT(tile), "WxH", "a tile's size (default: the legend's, else 16x16)", .min = 1, .max = 1024},
    {"skin", AT(skin), "SKIN", "for the whole room: four colours, or one of", .choices = skin_names},
    {"scale", AT(scale), "N", "enlarge each pixel", .initial = "1", .min = 1, .max = 64, .fixed = true},
    {"scroll", AT(scroll), "X,Y", "move the room this many pixels each frame", .initial = "0,0", .min = -1e4,
     .max = 1e4},
    {"size", AT(size), "WxH", "show only this much, before --scale", .min = 1, .max = FRAME_MAX_SIDE},
    {"wrap", AT(wrap), "SHAPE", "bend the room", .initial = "none", OPTION_CHOICES("none", "tower")},
    {"print-room", AT(print_room), NULL, "write a sample map of the built-in tiles", .unsaved = true,
     .print = print_sample_room},
    {0},
};

static const char *const advice[] = {"give --tileset, or 'tileset' under [room]"};

static bool check(const void *values, const OptionStates *states, Error *error) {
    (void)states;
    const TilemapParams *params = values;
    if (params->tileset.name && !params->legend.name)
        return FAIL_USAGE(error, "--tileset needs a --legend that names its tiles");
    if (params->skin && !legend_parse_skin(&(Skin){0}, params->skin, error))
        return FAIL_IN(error, "--skin");
    return true;
}

static bool open_effect(ImageSetup *setup, Error *error) {
    RoomList *list = setup->shared;
    if (!room_list_load(list, setup->params, setup->host, error))
        return false;
    setup->plan.items = (TextList){list->count, (const char *const *)list->names};
    return true;
}

static void close_effect(void *shared) {
    room_list_free(shared);
}

static bool draw_room(const FrameJob *job, Error *error) {
    const RoomList *list = job->shared;
    return room_draw(job->state, &list->rooms[job->item], &list->tiles, error);
}

static void free_room(void *state) {
    frame_free(state);
}

static Size output_size(const FrameJob *job) {
    const TilemapParams *params = job->params;
    const RoomList *list = job->shared;
    Size cells = list->rooms[job->item].size;
    double width = (double)cells.width * list->tiles.size.width;
    double height = (double)cells.height * list->tiles.size.height;
    if (params->wrap == WRAP_TOWER)
        width /= TAU / 2;
    if (params->size.width) {
        width = fmin(width, params->size.width);
        height = fmin(height, params->size.height);
    }
    return (Size){(int)fmin(width * params->scale, INT_MAX), (int)fmin(height * params->scale, INT_MAX)};
}

// Uses job->out as scratch.
static bool make_view(const FrameJob *job, Frame *view, Error *error) {
    const TilemapParams *params = job->params;
    if (!frame_roll(view, job->state, params->scroll[0] * job->index, params->scroll[1] * job->index, error))
        return false;
    if (params->wrap == WRAP_TOWER) {
        if (!tower_wrap(job->out, view, error))
            return false;
        frame_swap(job->out, view);
    }
    return !params->size.width || frame_crop(view, (Rect){0, 0, params->size.width, params->size.height}, error);
}

static bool render(FrameJob *job, Error *error) {
    const TilemapParams *params = job->params;
    Frame view = {0};
    bool ok = make_view(job, &view, error);
    if (ok)
        ok = resample(job->out, &view, (Size){view.width * params->scale, view.height * params->scale}, RESAMPLE_AREA,
                      error);
    frame_free(&view);
    return ok;
}

const ImageEffect tilemap_effect = {
    .command = {"tilemap-render", "Draw a text room map with a sheet of tiles.",
                "tilemap-render --print-room | tilemap-render --scale 3 > room.png", "[MAP]...", .options = options,
                .params_size = sizeof(TilemapParams), .advice = advice, .check = check},
    .is_generator = true,
    .shared_size = sizeof(RoomList),
    .open = open_effect,
    .close = close_effect,
    .state_size = sizeof(Frame),
    .prepare = draw_room,
    .free_state = free_room,
    .output_size = output_size,
    .render = render,
};
