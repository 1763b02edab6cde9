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

static Frame view_of(const Frame *frame, Rect area) {
    return (Frame){area.width, area.height, frame->channels, frame_pixel(frame, area.x, area.y), frame->stride};
}

bool blend_over_at(Frame *base, const Frame *top, int x, int y, BlendMode mode, BlendShare share, Error *error) {
    Rect area = frame_clip(base, (Rect){x, y, top->width, top->height});
    if (area.width == 0)
        return true;
    if (!frame_make_writable(base, error))
        return false;
    Frame under = view_of(base, area), over = view_of(top, (Rect){area.x - x, area.y - y, area.width, area.height});
    size_t stride = (size_t)base->width;
    const uint8_t *matte = share.matte ? share.matte + (size_t)area.y * stride + area.x : NULL;
    BlendJob job = {&under, &over, mode, matte, (float)share.amount, stride};
    pool_rows(area.height, area.width, DISPATCH(blend_over_rows), &job);
    return true;
}

bool blend_over(Frame *base, Frame *top, BlendMode mode, BlendShare share, Error *error) {
    return fit_into(top, frame_size(base), NULL, error) && blend_over_at(base, top, 0, 0, mode, share, error);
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
    BlendJob job = {base, top, BLEND_NORMAL, share.matte, (float)share.amount, (size_t)base->width};
    pool_rows(base->height, base->width, DISPATCH(blend_fade_rows), &job);
    return true;
}
