#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/help.h"
#include "codec/image_read.h"
#include "fx/tilemap/art.h"
#include "fx/tilemap/legend.h"
#include "fx/tilemap/room.h"
#include "fx/tilemap/tower.h"
#include "image/resample.h"
#include "image/skins.h"
#include "run/image_tool.h"

#include <string.h>
#include <unistd.h>

enum { LEGEND_MAX_BYTES = 1 << 20, ROOM_MAX_BYTES = 16 << 20 };
enum { WRAP_NONE, WRAP_TOWER };

typedef struct {
    const char *tileset, *legend, *skin;
    Size tile, size;
    int scale, wrap;
    double scroll[2];
    bool print_room;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"legend", AT(legend), "FILE", "an INI file that maps names to cells of the sheet"},
    {"tileset", AT(tileset), "FILE", "the sheet of tiles, in place of the legend's"},
    {"tile", AT(tile), "WxH", "a tile's size (default: the legend's, else 16x16)", .min = 1, .max = 1024},
    {"skin", AT(skin), "SKIN", "for the whole room: four colours, or one of", .choices = skin_names},
    {"scale", AT(scale), "N", "enlarge each pixel", .initial = "1", .min = 1, .max = 64, .fixed = true},
    {"scroll", AT(scroll), "X,Y", "move the room this many pixels each frame", .initial = "0,0", .min = -1e4,
     .max = 1e4},
    {"size", AT(size), "WxH", "show only this much, before --scale", .min = 1, .max = FRAME_MAX_SIDE},
    {"wrap", AT(wrap), "SHAPE", "bend the room", .initial = "none", OPTION_CHOICES("none", "tower")},
    {"print-room", AT(print_room), NULL, "write a sample map of the built-in tiles", .unsaved = true},
    {0},
};

typedef struct {
    TileSet set;
    int count;
    Room *rooms;
    char **names;
} Shared;

// A legend's sheet lies relative to the legend.
static bool load_sheet(Frame *sheet, const Params *params, const TileSet *set, Error *error) {
    if (params->tileset || !set->sheet_path)
        return !params->tileset || image_load(params->tileset, sheet, error);
    Buffer path = {0};
    bool ok = buffer_printf(&path, error, "%.*s%s",
                            set->sheet_path[0] == '/' ? 0 : (int)(text_base_name(params->legend) - params->legend),
                            params->legend, set->sheet_path) &&
              image_load((char *)path.data, sheet, error);
    buffer_free(&path);
    return ok;
}

static bool load_tiles(TileSet *set, const Params *params, Error *error) {
    Buffer text = {0};
    Frame sheet = {0};
    const char *legend = params->legend ? source_name(params->legend) : "the built-in tiles";
    bool ok = tiles_begin(set, error) &&
              (!params->legend || (source_load_text(params->legend, LEGEND_MAX_BYTES, &text, error) &&
                                   (legend_parse(set, (char *)text.data, error) || FAIL_IN(error, "%s", legend))));
    if (params->tile.width)
        set->size = params->tile;
    if (ok && params->skin)
        ok = set->has_skin = legend_parse_skin(&set->skin, params->skin, error) || FAIL_IN(error, "--skin");
    ok = ok && load_sheet(&sheet, params, set, error) &&
         (tiles_cut(set, sheet.pixels ? &sheet : NULL, error) || FAIL_IN(error, "%s", legend));
    frame_free(&sheet);
    buffer_free(&text);
    return ok;
}

static bool load_room(Shared *shared, int index, const char *path, Error *error) {
    const char *name = strcmp(path, "-") == 0 ? "room" : text_base_name(path), *extension = text_extension(name);
    Buffer text = {0};
    shared->names[index] = strndup(name, *extension ? (size_t)(extension - 1 - name) : strlen(name));
    bool ok = (shared->names[index] || FAIL(error, "out of memory")) &&
              source_load_text(path, ROOM_MAX_BYTES, &text, error) &&
              (room_parse(&shared->rooms[index], (char *)text.data, &shared->set, error) ||
               FAIL_IN(error, "%s", source_name(path)));
    buffer_free(&text);
    return ok;
}

static bool start(const Arguments *arguments, const void *values, Plan *plan, Error *error) {
    const Params *params = values;
    if (params->print_room)
        return buffer_printf(&plan->answer, error, "%s", sample_room);
    if (params->tileset && !params->legend)
        return FAIL_USAGE(error, "--tileset needs a --legend that names its tiles");
    if (arguments->operand_count == 0 && isatty(STDIN_FILENO))
        return help_refuse_terminal(arguments, error);
    int count = max_int(arguments->operand_count, 1);
    Shared *shared = plan->shared = memory_zeroed(1, sizeof *shared, error);
    bool ok = shared && (shared->rooms = memory_zeroed((size_t)count, sizeof(Room), error)) &&
              (shared->names = memory_zeroed((size_t)count, sizeof(char *), error)) &&
              load_tiles(&shared->set, params, error);
    for (; ok && shared->count < count; shared->count++)
        ok = load_room(shared, shared->count, arguments->operand_count ? arguments->operands[shared->count] : "-",
                       error);
    if (ok)
        plan->items = (const char *const *)shared->names, plan->item_count = count;
    return ok;
}

// The room is drawn once, and kept in the state.
static bool render(Shot *shot, Error *error) {
    const Params *params = shot->params;
    const Shared *shared = shot->shared;
    Frame *room = shot->state, view = {0};
    if (shot->first && !room_draw(room, &shared->rooms[shot->item], &shared->set, error))
        return false;
    bool ok = frame_roll(&view, room, params->scroll[0] * shot->index, params->scroll[1] * shot->index, error);
    if (ok && params->wrap == WRAP_TOWER && (ok = tower_wrap(shot->out, &view, error)))
        frame_swap(shot->out, &view);
    ok = ok &&
         (!params->size.width || frame_crop(&view, (Rect){0, 0, params->size.width, params->size.height}, error)) &&
         resample(shot->out, &view, (Size){view.width * params->scale, view.height * params->scale}, RESAMPLE_AREA,
                  error);
    frame_free(&view);
    return ok;
}

static void close_room(void *state) {
    frame_free(state);
}

static void stop(void *values) {
    Shared *shared = values;
    for (int i = 0; i < shared->count; i++) {
        buffer_free(&shared->rooms[i].cells);
        free(shared->names[i]);
    }
    tiles_free(&shared->set);
    free(shared->rooms);
    free(shared->names);
    free(shared);
}

int main(int argc, char **argv) {
    static const ImageTool tool = {
        .command = {"tilemap-render", "Draw a text room map with a sheet of tiles.",
                    "tilemap-render --print-room | tilemap-render --scale 3 > room.png", "[MAP]...", options},
        .params_size = sizeof(Params),
        .state_size = sizeof(Frame),
        .is_generator = true,
        .start = start,
        .render = render,
        .close = close_room,
        .stop = stop,
    };
    return image_tool_main(&tool, argc, argv);
}
