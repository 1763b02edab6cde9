// A legend, a percent sign, and a room map. After a digit, the map has that many characters to a cell. It is drawn from
// above, as a tower and from within.
#include "fuzz.h"

#include "fx/tilemap/legend.h"
#include "fx/tilemap/room_cells.h"
#include "fx/tilemap/tower.h"
#include "fx/tilemap/walk_view.h"

static bool parse(Room *room, char *map, const TileSet *set, Error *error) {
    if (*map >= '1' && *map <= '0' + LONGEST_SIGN)
        return room_cells_parse(room, map + 1, *map - '0', *map % 2, set, error);
    return room_parse(room, map, set, error);
}

static void draw(const Room *room, const TileSet *set, Error *error) {
    Frame picture = {0}, relief = {0}, out = {0};
    BlockWorld world = {0};
    Lighting lighting = {0};
    Route route = {0};
    if (room_draw(&picture, room, set, error) && room_draw_relief(&relief, room, set, error))
        tower_wrap(&out, (Size){tower_width(picture.width), 1}, &(Tower){&picture, &relief, -3, 5, 1}, error);
    if (size_area(room->size) <= 64 && world_build(&world, room, set, error) &&
        lighting_build(&lighting, &world, error) && route_plan(&route, &world, 12, 1, error))
        walk_view_draw(&out, (Size){9, 9}, &world, &lighting, route_pose(&route, 1), 90, error);
    free(route.points);
    lighting_free(&lighting);
    world_free(&world);
    frame_free(&picture);
    frame_free(&relief);
    frame_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static uint8_t pixels[8 * 8 * 3 + 64];
    char *text = fuzz_text(data, size), *map = strchr(text, '%');
    TileSet set = {0};
    Room room = {0};
    Error error;
    frame_max_pixels = 1 << 14;
    if (map)
        *map++ = 0;
    if (tiles_begin(&set, &error) && legend_parse(&set, text, &error) && map &&
        tiles_cut(&set, &(Frame){8, 8, 3, pixels, 8 * 3}, &error) && parse(&room, map, &set, &error))
        draw(&room, &set, &error);
    free(room.cells);
    tiles_free(&set);
    free(text);
    return 0;
}
