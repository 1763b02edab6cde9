#include "fx/ntscify/screen.h"

#include "base/maths.h"
#include "base/pool.h"
#include "fx/ntscify/screen_kernel.h"
#include "image/glow.h"

bool screen_apply(Frame *frame, const Screen *screen, int pitch, Error *error) {
    if (screen->scanlines == 0 && screen->glow == 0 && screen->curve == 0 && screen->mask == MASK_NONE)
        return true;
    if (frame_bytes(frame) > INT32_MAX)
        return FAIL_BECAUSE(error, CAUSE_LARGE_PICTURE, "the picture is too large for a screen effect");
    ScreenJob pass = {*screen, pitch, *frame};
    bool ok = frame_shape(&pass.to, frame->width, frame->height, frame->channels, error) &&
              (screen->glow == 0 || glow_of_frame(&pass.halo, frame, error));
    if (ok) {
        pool_rows(frame->height, frame->width, DISPATCH(screen_rows), &pass);
        frame_swap(frame, &pass.to);
    }
    frame_free(&pass.to);
    frame_free(&pass.halo);
    return ok;
}
