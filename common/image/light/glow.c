#include "image/light/glow.h"

#include "base/maths.h"
#include "base/memory.h"
#include "image/blur.h"
#include "image/resample.h"

#include <string.h>

bool glow_spread_plane(float *plane, Size cells, double side, float gain, float limit, Error *error) {
    size_t count = (size_t)cells.width * (size_t)cells.height;
    float *haze = memory_array(count, sizeof *haze, error);
    if (!haze)
        return false;
    memcpy(haze, plane, count * sizeof *haze);
    bool ok = blur_plane(plane, cells.width, cells.height, GLOW_HALO * side, error) &&
              blur_plane(haze, cells.width, cells.height, GLOW_HAZE * side, error);
    for (size_t i = 0; i < count; i++)
        plane[i] = clampf((plane[i] + haze[i]) * (gain / 2), 0, limit);
    free(haze);
    return ok;
}

// Shrinking far and enlarging a little gives a wide, smooth blur.
bool glow_of_frame(Frame *glow, const Frame *frame, Error *error) {
    enum { COARSE_SIDE = 56, SMOOTHING = 4 };
    Frame coarse = {0};
    Size size = resample_fit_size(frame_size(frame), (Size){COARSE_SIDE, COARSE_SIDE});
    bool ok = resample(&coarse, frame, size, RESAMPLE_SHARP, error) &&
              resample(glow, &coarse, (Size){size.width * SMOOTHING, size.height * SMOOTHING}, RESAMPLE_SHARP, error);
    if (ok)
        frame_flatten(glow, (Color){0});
    frame_free(&coarse);
    return ok;
}
