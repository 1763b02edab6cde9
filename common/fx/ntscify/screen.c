#include "fx/ntscify/screen.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/ntscify/screen_kernel.h"
#include "image/light/glow.h"

static const double MASK_DEPTH = 0.36, SLOT_DEPTH = 0.3;
enum { MOST_TRIADS_DOWN = 240 };

bool screen_fits_lines(int lines, int height) {
    return height >= lines * SCREEN_FREE_PITCH || height == 2 * lines || height == 3 * lines;
}

bool screen_draws_lines(const Screen *screen, int lines, int height) {
    return screen->scanlines > 0 && screen_fits_lines(lines, height);
}

// 0 in the middle of a stripe, and 1 halfway to the next.
static double gap(double turns) {
    return (1 - cos(TAU * turns)) / 2;
}

// The slots of neighbouring triads are half a slot apart, so the pattern is two triads wide.
static bool draw_mask(ScreenJob *job, Error *error) {
    int triad = 3 * max_int(1, min_int((int)(job->pitch + 2) / 4, job->to.height / (3 * MOST_TRIADS_DOWN)));
    bool has_slots = job->screen.mask == MASK_SLOT;
    job->mask_size = (Size){2 * triad * SCREEN_LANES, has_slots ? 4 * triad / 3 : 1};
    job->mask = memory_array(3 * (size_t)size_area(job->mask_size), sizeof *job->mask, error);
    float *shade = job->mask;
    for (int row = 0; shade && row < job->mask_size.height; row++) {
        for (int c = 0; c < 3; c++) {
            for (int x = 0; x < job->mask_size.width; x++) {
                double stripe = gap((x % triad + 0.5) / triad - (c + 0.5) / 3);
                double slot = has_slots ? gap((double)row / job->mask_size.height + (x / triad % 2 ? 0.5 : 0)) : 0;
                *shade++ = (float)(1 - (1 - MASK_DEPTH * stripe) * (1 - SLOT_DEPTH * slot));
            }
        }
    }
    return job->mask;
}

bool screen_apply(Frame *frame, const Screen *screen, int lines, int height, Error *error) {
    if (screen->scanlines == 0 && screen->glow == 0 && screen->curve == 0 && screen->mask == MASK_NONE)
        return true;
    if (frame_bytes(frame) > INT32_MAX)
        return FAIL_BECAUSE(error, CAUSE_LARGE_PICTURE, "the picture is too large for a screen effect");
    ScreenJob job = {.screen = *screen, .from = *frame, .pitch = (float)height / (float)lines};
    // Lines that would beat are drawn a whole number of pixels apart; with no room for all, those of one field.
    if (screen->scanlines > 0 && !screen_draws_lines(screen, lines, height))
        job.pitch = fmaxf(2, roundf(job.pitch < 2 ? 2 * job.pitch : job.pitch));
    bool ok = frame_shape(&job.to, frame->width, height, frame->channels, error) &&
              (screen->glow == 0 || glow_of_frame(&job.halo, frame, error)) &&
              (screen->mask == MASK_NONE || draw_mask(&job, error));
    if (ok) {
        pool_rows(height, frame->width, DISPATCH(screen_rows), &job);
        frame_swap(frame, &job.to);
    }
    frame_free(&job.to);
    frame_free(&job.halo);
    free(job.mask);
    return ok;
}
