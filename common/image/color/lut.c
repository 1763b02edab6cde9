#include "image/color/lut.h"

#include "base/pool.h"
#include "image/color/lut_kernel.h"

#include <stdlib.h>

// With this side, every node lies on a whole level.
enum { WRITTEN_SIDE = 52, WRITTEN_STEP = 255 / (WRITTEN_SIDE - 1) };

void lut_free(Lut *lut) {
    free(lut->nodes);
    *lut = (Lut){0};
}

void lut_apply(const Lut *lut, Frame *frame) {
    if (lut->has_curves)
        curves_apply(&lut->curves, frame);
    if (lut->side)
        pool_rows(frame->height, frame->width, DISPATCH(lut_rows), &(LutJob){lut, frame});
}

bool lut_draw_lattice(Frame *lattice, Error *error) {
    if (!frame_shape(lattice, WRITTEN_SIDE, WRITTEN_SIDE * WRITTEN_SIDE, 3, error))
        return false;
    for (int y = 0; y < lattice->height; y++)
        for (int x = 0; x < lattice->width; x++)
            frame_set(lattice, x, y,
                      (Color){(uint8_t)(x * WRITTEN_STEP), (uint8_t)(y % WRITTEN_SIDE * WRITTEN_STEP),
                              (uint8_t)(y / WRITTEN_SIDE * WRITTEN_STEP), 255});
    return true;
}

bool lut_write(const Frame *lattice, Buffer *text, Error *error) {
    bool ok = buffer_printf(text, error, "LUT_3D_SIZE %d\n", lattice->width);
    for (int y = 0; ok && y < lattice->height; y++)
        for (int x = 0; ok && x < lattice->width; x++) {
            Color color = frame_get(lattice, x, y);
            ok = buffer_printf(text, error, "%.5f %.5f %.5f\n", color.r / 255.0, color.g / 255.0, color.b / 255.0);
        }
    return ok;
}
