// A legend, a percent sign, and a room map.
#include "fuzz.h"

#include "fx/tilemap/legend.h"
#include "fx/tilemap/room.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static uint8_t pixels[8 * 8 * 3 + 64];
    char *text = fuzz_text(data, size), *map = strchr(text, '%');
    TileSet set = {0};
    Room room = {0};
    Frame out = {0};
    Error error;
    frame_max_pixels = 1 << 14;
    if (map)
        *map++ = 0;
    if (tiles_begin(&set, &error) && legend_parse(&set, text, &error) && map &&
        tiles_cut(&set, &(Frame){8, 8, 3, pixels}, &error) && room_parse(&room, map, &set, &error))
        room_draw(&out, &room, &set, &error);
    frame_free(&out);
    buffer_free(&room.cells);
    tiles_free(&set);
    free(text);
    return 0;
}
