#include "fx/ntscify/screen.h"

#include "base/maths.h"
#include "base/pool.h"
#include "fx/ntscify/screen_kernel.h"
#include "image/resample.h"

// Shrinking far and enlarging a little gives a wide, smooth blur.
static bool make_halo(Frame *halo, const Frame *frame, Error *error) {
    enum { COARSE_SIDE = 56, SMOOTHING = 4 };
    Frame coarse = {0};
    Size size = resample_fit_size((Size){frame->width, frame->height}, (Size){COARSE_SIDE, COARSE_SIDE});
    bool ok = resample(&coarse, frame, size, RESAMPLE_SHARP, error) &&
              resample(halo, &coarse, (Size){size.width * SMOOTHING, size.height * SMOOTHING}, RESAMPLE_SHARP, error);
    if (ok)
        frame_flatten(halo, (Color){0});
    frame_free(&coarse);
    return ok;
}

bool screen_apply(Frame *frame, const Screen *screen, int pitch, Error *error) {
    if (screen->scanlines == 0 && screen->glow == 0 && screen->curve == 0 && screen->mask == MASK_NONE)
        return true;
    if (frame_bytes(frame) > INT32_MAX)
        return FAIL(error, "the picture is too large for a screen effect; use --fit");
    Tube tube = {*screen, pitch, *frame};
    bool ok = frame_shape(&tube.to, frame->width, frame->height, frame->channels, error) &&
              (screen->glow == 0 || make_halo(&tube.halo, frame, error));
    if (ok) {
        pool_rows(frame->height, frame->width, DISPATCH(screen_rows), &tube);
        frame_swap(frame, &tube.to);
    }
    frame_free(&tube.to);
    frame_free(&tube.halo);
    return ok;
}
