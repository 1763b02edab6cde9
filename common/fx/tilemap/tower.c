#include "fx/tilemap/tower.h"

#include "base/maths.h"
#include "base/memory.h"

typedef struct {
    int source;
    float light;
} Column;

// Pixels are taken whole, as a console would, so the art stays crisp.
bool tower_wrap(Frame *to, const Frame *from, Error *error) {
    int width = 2 * max_int(1, (int)lround(from->width / TAU));
    Column *columns = memory_array((size_t)width, sizeof *columns, error);
    bool ok = columns && frame_shape(to, width, from->height, from->channels, error);
    for (int x = 0; ok && x < width; x++) {
        double angle = asin((2 * x + 1.0) / width - 1);
        columns[x] = (Column){(int)((angle / TAU + 0.5) * from->width), (float)(0.3 + 0.7 * fmax(0, cos(angle + 0.3)))};
    }
    for (int y = 0; ok && y < to->height; y++) {
        for (int x = 0; x < width; x++) {
            Color color = frame_get(from, columns[x].source, y);
            float light = columns[x].light;
            frame_set(to, x, y,
                      (Color){to_byte(color.r * light), to_byte(color.g * light), to_byte(color.b * light), color.a});
        }
    }
    free(columns);
    return ok;
}
