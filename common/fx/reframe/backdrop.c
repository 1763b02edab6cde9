#include "fx/reframe/backdrop.h"

#include "base/memory.h"
#include "image/blur.h"
#include "image/resample.h"

// It is blurred at this many pixels along the longer side.
enum { SMALL_SIDE = 96 };
static const double SIGMA = 2.5;
static const float DIMMING = 0.72f;

// The last plane is white: the blur counts what lies beyond the edges as black, and the others are divided by it.
static bool blur_and_dim(Frame *frame, Error *error) {
    size_t count = (size_t)size_area(frame_size(frame));
    float *planes = memory_array(4 * count, sizeof(float), error);
    bool ok = planes;
    for (size_t c = 0; ok && c < 4; c++) {
        for (size_t i = 0; i < count; i++)
            planes[c * count + i] = c < 3 ? (float)frame->pixels[3 * i + c] : 1;
        ok = blur_plane(planes + c * count, frame->width, frame->height, SIGMA, error);
    }
    for (size_t i = 0; ok && i < 3 * count; i++)
        frame->pixels[i] = to_byte(DIMMING * planes[i % 3 * count + i / 3] / planes[3 * count + i / 3]);
    free(planes);
    return ok;
}

bool backdrop_make(Frame *backdrop, const Frame *picture, Size size, Error *error) {
    double scale = fmin((double)picture->width / size.width, (double)picture->height / size.height);
    ResampleArea middle = {(picture->width - size.width * scale) / 2, (picture->height - size.height * scale) / 2,
                           size.width * scale, size.height * scale};
    Frame small = {0};
    bool ok = resample_area(&small, picture, middle, resample_scale_into(size, (Size){SMALL_SIDE, SMALL_SIDE}), error);
    if (ok)
        frame_flatten(&small, (Color){0, 0, 0, 255});
    ok = ok && blur_and_dim(&small, error) && resample(backdrop, &small, size, RESAMPLE_SHARP, error);
    frame_free(&small);
    return ok;
}
