#include "fx/particles/draw/backdrop.h"

#include "base/maths.h"

#include <string.h>

// An ordered dither keeps a dark gradient from showing bands.
static const uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

static void paint_row(Frame *frame, int y, Color top, Color bottom) {
    double t = (y + 0.5) / frame->height, alpha = lerp(top.a, bottom.a, t), mix = alpha > 0 ? t * bottom.a / alpha : t;
    for (int x = 0; x < min_int(4, frame->width); x++) {
        double dither = (bayer[y % 4][x] + 0.5) / 16;
        frame_set(frame, x, y,
                  (Color){(uint8_t)(lerp(top.r, bottom.r, mix) + dither),
                          (uint8_t)(lerp(top.g, bottom.g, mix) + dither),
                          (uint8_t)(lerp(top.b, bottom.b, mix) + dither), (uint8_t)(alpha + dither)});
    }
    for (int done = 4; done < frame->width; done *= 2)
        memcpy(frame_pixel(frame, done, y), frame_row(frame, y),
               (size_t)min_int(done, frame->width - done) * frame->channels);
}

const Frame *particles_backdrop_gradient(Backdrop *backdrop, Size size, Color top, Color bottom, Error *error) {
    Frame *frame = &backdrop->frame;
    if (frame->pixels && memcmp(&top, &backdrop->top, sizeof top) == 0 &&
        memcmp(&bottom, &backdrop->bottom, sizeof bottom) == 0)
        return frame;
    if (!frame_shape(frame, size.width, size.height, top.a == 255 && bottom.a == 255 ? 3 : 4, error))
        return NULL;
    backdrop->top = top;
    backdrop->bottom = bottom;
    for (int y = 0; y < size.height; y++)
        paint_row(frame, y, top, bottom);
    return frame;
}
