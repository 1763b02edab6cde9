#include "image/blend.h"

#include "base/pool.h"
#include "image/blend_kernel.h"
#include "image/resample.h"

#include <string.h>

const char *const blend_mode_names[] = {"normal",     "add",     "screen", "multiply", "overlay",
                                        "difference", "lighten", "darken", NULL};

// Gives `top` the size of `surround`, whose pixels stay round it.
static bool centre_on(Frame *top, Frame *surround, Error *error) {
    if (top->channels == 4 && !frame_add_alpha(surround, error))
        return false;
    int left = (surround->width - top->width) / 2;
    int upper = (surround->height - top->height) / 2;
    for (int y = 0; y < top->height; y++)
        for (int x = 0; x < top->width; x++)
            frame_set(surround, left + x, upper + y, frame_get(top, x, y));
    frame_swap(surround, top);
    return true;
}

// What surrounds a picture of another shape is `filling`, or else clear.
static bool fit_into(Frame *top, Size size, const Frame *filling, Error *error) {
    Size fitted = resample_same_shape(size, frame_size(top)) ? size : resample_scale_into(frame_size(top), size);
    if (!resample_in_place(top, fitted, RESAMPLE_SHARP, error))
        return false;
    if (size_equal(fitted, size))
        return true;
    Frame surround = {0};
    bool ok =
        filling ? frame_copy(&surround, filling, error) : frame_shape(&surround, size.width, size.height, 4, error);
    if (ok && !filling)
        memset(surround.pixels, 0, frame_bytes(&surround));
    if (ok)
        ok = centre_on(top, &surround, error);
    frame_free(&surround);
    return ok;
}

bool blend_over(Frame *base, Frame *top, BlendMode mode, BlendShare share, Error *error) {
    if (!fit_into(top, frame_size(base), NULL, error) || !frame_make_writable(base, error))
        return false;
    BlendJob job = {base, top, mode, share.matte, (float)share.amount};
    pool_rows(base->height, base->width, DISPATCH(blend_over_rows), &job);
    return true;
}

bool blend_fade(const Frame *base, Frame *top, BlendShare share, Error *error) {
    if (!fit_into(top, frame_size(base), base, error))
        return false;
    if (base->channels == 4 && !frame_add_alpha(top, error))
        return false;
    if (!share.matte && share.amount == 1)
        return true;
    if (!frame_make_writable(top, error))
        return false;
    BlendJob job = {base, top, BLEND_NORMAL, share.matte, (float)share.amount};
    pool_rows(base->height, base->width, DISPATCH(blend_fade_rows), &job);
    return true;
}
