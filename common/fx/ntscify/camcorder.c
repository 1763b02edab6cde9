#include "fx/ntscify/camcorder.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/wander.h"
#include "fx/ntscify/camcorder_kernel.h"
#include "image/blur.h"

#include <string.h>

enum { KEY_CAMCORDER = 100 };
enum { KEY_ACROSS, KEY_DOWN, KEY_ROLL, KEY_EXPOSURE, KEY_WARMTH, KEY_GREEN };

// What each strength gives at 1.
static const double SHAKE_SHARE = 0.03; // of the shorter side
static const double SHAKE_RADIANS = 0.015;
static const double DRIFT_STOPS = 0.8;
static const double WARMTH_GAIN = 0.2, GREEN_GAIN = 0.07;
static const double LIFT_LEVELS = 64;
static const double HALO_GAIN = 0.9;
static const double BLOOM_LEVELS = 230;

static const double SWAY_HZ = 0.9, TREMOR_HZ = 5.3, TREMOR_SHARE = 0.15;
static const double EXPOSURE_HZ = 0.6, WHITE_HZ = 0.3;
static const double DISPLAY_GAMMA = 2.2;
static const double HALO_SHARE_OF_WIDTH = 0.007, HALO_SHARE_OF_HEIGHT = 0.005;
static const double BLOOM_SHARE_OF_WIDTH = 0.018; // the deviation of its blur
static const float BLOOM_FROM_LEVEL = 195;

// Lifted blacks are not neutral: the sensor's dark current is a dull violet.
static const double LIFT_TINT[3] = {1, 0.9, 1.12};

bool camcorder_is_used(const Camcorder *c) {
    return c->exposure != 0 || c->warmth != 0 ||
           c->lift + c->bloom + c->halo + c->shake + c->exposure_drift + c->white_drift > 0;
}

static double drift(const SignalContext *context, int key, double hz) {
    return wander(random_key(random_key(context->seed, KEY_CAMCORDER), (uint64_t)key), context->seconds * hz);
}

// In -1..1: a slow sway and a faster tremor.
static double hand_motion(const SignalContext *context, int key) {
    return lerp(drift(context, key, SWAY_HZ), drift(context, ~key, TREMOR_HZ), TREMOR_SHARE);
}

// The view closes in just enough to keep the picture's edges out of sight.
static bool shake(Frame *frame, double strength, double aspect, const SignalContext *context, Error *error) {
    double longer = fmax(aspect, 1 / aspect);
    double most_roll = SHAKE_RADIANS * strength / longer;
    double reach = SHAKE_SHARE * strength;
    double zoom = 1 - 2 * reach - most_roll * longer;
    double roll = most_roll * hand_motion(context, KEY_ROLL);
    double pixel_aspect = aspect * frame->height / frame->width;
    ShakeJob job = {
        .from = *frame,
        .middle_x = (float)(frame->width * (0.5 + reach * hand_motion(context, KEY_ACROSS) / fmax(aspect, 1))),
        .middle_y = (float)(frame->height * (0.5 + reach * hand_motion(context, KEY_DOWN) * fmin(aspect, 1))),
        .zoom = (float)zoom,
        .x_per_y = (float)(-roll / pixel_aspect),
        .y_per_x = (float)(roll * pixel_aspect),
    };
    if (frame_bytes(frame) > INT32_MAX)
        return FAIL_BECAUSE(error, CAUSE_LARGE_PICTURE, "the picture is too large to shake");
    if (!frame_shape(&job.to, frame->width, frame->height, frame->channels, error))
        return false;
    pool_rows(frame->height, frame->width, DISPATCH(camcorder_shake_rows), &job);
    frame_swap(frame, &job.to);
    frame_free(&job.to);
    return true;
}

static void set_levels(ExposureJob *job, const Camcorder *camcorder, const SignalContext *context) {
    double stops =
        camcorder->exposure + DRIFT_STOPS * camcorder->exposure_drift * drift(context, KEY_EXPOSURE, EXPOSURE_HZ);
    double warmth = WARMTH_GAIN * (camcorder->warmth + camcorder->white_drift * drift(context, KEY_WARMTH, WHITE_HZ));
    double green = GREEN_GAIN * camcorder->white_drift * drift(context, KEY_GREEN, WHITE_HZ);
    const double balance[3] = {1 + warmth / 2, 1 + green, 1 - warmth};
    for (int c = 0; c < 3; c++) {
        job->gain[c] = (float)(exp2(stops / DISPLAY_GAMMA) * balance[c]);
        job->black[c] = (float)(LIFT_LEVELS * camcorder->lift * LIFT_TINT[c]);
    }
}

// How bright one cell's highlights are, 0..1, from four of its pixels.
static float cell_highlight(const ExposureJob *job, int column, int row) {
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        int x = min_int(column * BLOOM_CELL + (1 + 2 * (i % 2)) * BLOOM_CELL / 4, job->from.width - 1);
        int y = min_int(row * BLOOM_CELL + (1 + 2 * (i / 2)) * BLOOM_CELL / 4, job->from.height - 1);
        Color color = frame_get(&job->from, x, y);
        float level = (float)(LUMA_RED * color.r + LUMA_GREEN * color.g + LUMA_BLUE * color.b) * job->gain[1];
        sum += clampf((level - BLOOM_FROM_LEVEL) / (255 - BLOOM_FROM_LEVEL), 0, 1) * (float)color.a / 255;
    }
    return sum / 4;
}

static bool find_bloom(ExposureJob *job, double strength, Error *error) {
    Size cells = {divide_up(job->from.width, BLOOM_CELL), divide_up(job->from.height, BLOOM_CELL)};
    job->bloom_cells = cells;
    job->bloom = memory_zeroed((size_t)cells.width * (size_t)cells.height, sizeof *job->bloom, error);
    if (!job->bloom || strength == 0)
        return job->bloom;
    float *cell = job->bloom;
    for (int row = 0; row < cells.height; row++)
        for (int column = 0; column < cells.width; column++)
            *cell++ = cell_highlight(job, column, row) * (float)(BLOOM_LEVELS * strength);
    size_t count = (size_t)size_area(cells);
    float *own = memory_array(count, sizeof *own, error);
    if (!own)
        return false;
    memcpy(own, job->bloom, count * sizeof *own);
    bool ok = blur_plane(job->bloom, cells.width, cells.height, BLOOM_SHARE_OF_WIDTH * cells.width, error);
    // Light spreads only to what is darker, so an even sky gains none.
    for (size_t i = 0; i < count; i++)
        job->bloom[i] = fmaxf(job->bloom[i] - own[i], 0);
    free(own);
    return ok;
}

static bool expose(Frame *frame, const Camcorder *camcorder, const SignalContext *context, Error *error) {
    ExposureJob job = {
        .from = *frame,
        .halo_gain = (float)(HALO_GAIN * camcorder->halo),
        .halo_reach = {(int)ceil(HALO_SHARE_OF_WIDTH * frame->width),
                       (int)lround(HALO_SHARE_OF_HEIGHT * frame->height)},
    };
    set_levels(&job, camcorder, context);
    bool ok = find_bloom(&job, camcorder->bloom, error) &&
              frame_shape(&job.to, frame->width, frame->height, frame->channels, error);
    if (ok) {
        pool_rows(frame->height, frame->width, DISPATCH(camcorder_expose_rows), &job);
        frame_swap(frame, &job.to);
    }
    frame_free(&job.to);
    free(job.bloom);
    return ok;
}

bool camcorder_film(Frame *frame, const Camcorder *camcorder, double aspect, const SignalContext *context,
                    Error *error) {
    if (camcorder->shake > 0 && !shake(frame, camcorder->shake, aspect, context, error))
        return false;
    return expose(frame, camcorder, context, error);
}
