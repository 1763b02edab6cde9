#include "fx/tilemap/flat_view.h"

#include "base/maths.h"
#include "fx/tilemap/tower.h"
#include "image/resample.h"

#include <string.h>

static bool draw_relief(Frame *relief, const Map *map, const TileSet *tiles, int64_t milliseconds, Error *error) {
    if (!(map->is_tiled ? tiled_scene_draw_upper(relief, &map->scene, milliseconds, error)
                        : room_draw_relief(relief, &map->room, tiles, error)))
        return false;
    tower_shade_relief(relief);
    return true;
}

bool flat_view_prepare(FlatView *view, const Map *map, const TileSet *tiles, RoomWrap wrap, int64_t milliseconds,
                       Error *error) {
    if (wrap == WRAP_TOWER && !draw_relief(&view->relief, map, tiles, milliseconds, error))
        return false;
    if (!map->is_tiled)
        return room_draw(&view->picture, &map->room, tiles, error);
    if (!tiled_scene_draw(&view->picture, &map->scene, milliseconds, error))
        return false;
    frame_drop_unused_alpha(&view->picture);
    return true;
}

void flat_view_free(FlatView *view) {
    frame_free(&view->picture);
    frame_free(&view->relief);
}

Size flat_view_size(const Map *map, const TilemapParams *params) {
    Size size = {params->wrap == WRAP_TOWER ? tower_width(map->size.width) : map->size.width, map->size.height};
    if (!params->size.width)
        return size;
    return (Size){min_int(size.width, params->size.width), min_int(size.height, params->size.height)};
}

// The top left of what frame_roll would make, at the cost of that part alone.
static bool roll_window(Frame *to, const Frame *from, Size size, double right, double down, Error *error) {
    if (!frame_shape(to, size.width, size.height, from->channels, error))
        return false;
    int left = wrap_int(-(int)fmod(round(right), from->width), from->width);
    int top = -(int)fmod(round(down), from->height);
    size_t before_seam = (size_t)min_int(size.width, from->width - left) * (size_t)from->channels;
    for (int y = 0; y < size.height; y++) {
        int row = wrap_int(top + y, from->height);
        memcpy(frame_row(to, y), frame_pixel(from, left, row), before_seam);
        memcpy(frame_row(to, y) + before_seam, frame_row(from, row), frame_row_bytes(to) - before_seam);
    }
    return true;
}

bool flat_view_draw(Frame *out, const FlatView *view, const Map *map, const TilemapParams *params, int index,
                    Error *error) {
    double right = params->scroll[0] * index, down = params->scroll[1] * index;
    Size size = flat_view_size(map, params), enlarged = {size.width * params->scale, size.height * params->scale};
    if (params->wrap == WRAP_TOWER)
        return tower_wrap(out, enlarged, &(Tower){&view->picture, &view->relief, right, down, params->scale}, error);
    if (params->scale == 1)
        return roll_window(out, &view->picture, size, right, down, error);
    Frame window = {0};
    bool ok = roll_window(&window, &view->picture, size, right, down, error) &&
              resample(out, &window, enlarged, RESAMPLE_AREA, error);
    frame_free(&window);
    return ok;
}
