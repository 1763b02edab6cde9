#include "fx/pixelsort/guide.h"

#include "base/maths.h"
#include "base/pool.h"
#include "fx/pixelsort/sort_kernel.h"

enum { SAMPLES = 160, LEVELS = 256 };

// The band holds these parts of the picture, counted from the darkest.
static const double BAND_SHARES[2] = {0.3, 0.965};

// Sorting does not show in a flat part, so a sample counts by its contrast, in levels between these.
static const double FLAT_WEIGHT = 1, FULL_WEIGHT = 8;

// Within a shot the band stays until it is this many levels out, and then glides to its place.
static const double BAND_SLACK = 20, GLIDE_LEVELS_A_SECOND = 60;

static Color sample(const Frame *frame, int column, int row) {
    return frame_get(frame, column * (frame->width - 1) / SAMPLES, row * (frame->height - 1) / SAMPLES);
}

static void find_band(const Frame *frame, double band[2]) {
    double weights[LEVELS] = {0}, total = 0;
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            Color color = sample(frame, column, row);
            double contrast = fabsf(color_luma(color) - color_luma(sample(frame, column + 1, row + 1)));
            double weight = clamp(contrast, FLAT_WEIGHT, FULL_WEIGHT) * color.a;
            weights[to_byte(color_luma(color))] += weight;
            total += weight;
        }
    }
    for (int end = 0; end < 2; end++) {
        int level = 0;
        double below = weights[0];
        while (level < LEVELS - 1 && below < BAND_SHARES[end] * total)
            below += weights[++level];
        band[end] = level;
    }
}

static void follow_band(Guide *guide, const double band[2], double seconds) {
    double distance = fmax(fabs(band[0] - guide->band[0]), fabs(band[1] - guide->band[1]));
    double step = GLIDE_LEVELS_A_SECOND * seconds;
    if (!guide->is_gliding && distance < BAND_SLACK)
        return;
    for (int end = 0; end < 2; end++)
        guide->band[end] += clamp(band[end] - guide->band[end], -step, step);
    guide->is_gliding = distance > step;
}

bool guide_follow(Guide *guide, const Frame *frame, const FrameInfo *info, Error *error) {
    Frame *picture = &guide->picture;
    bool is_cut = cut_finder_see(&guide->cuts, frame, info);
    if (is_cut || !size_equal(frame_size(picture), frame_size(frame)) || picture->channels != frame->channels) {
        frame_ref(picture, frame);
        find_band(frame, guide->band);
        guide->is_gliding = false;
        return true;
    }
    if (picture->pixels == frame->pixels)
        return true;
    if (!frame_make_writable(picture, error))
        return false;
    pool_rows(divide_up(frame->height, STEADY_TILE), frame->width * STEADY_TILE, DISPATCH(sort_steady_rows),
              &(SteadyJob){picture, frame});
    double band[2];
    find_band(picture, band);
    follow_band(guide, band, ticks_seconds(info->duration));
    return true;
}

void guide_free(Guide *guide) {
    frame_free(&guide->picture);
}
