#include "image/color/levels.h"

#include "base/maths.h"
#include "base/pool.h"

enum {
    SAMPLES = 1 << 16,
    OUTLIER_PARTS = 200,
    FLAT_SPREAD = 64,     // lumas; under this the stretch fades out
    NARROWEST_RANGE = 96, // lumas that may be stretched over everything
    SETTLED_SPREAD = 160,
    NOTABLE_GROWTH = 16,
};

#define LEAST_GAMMA 0.6
#define MOST_GAMMA 1.5

// Odd, so that it does not fall in step with a dither pattern.
int levels_sample_step(const Frame *frame) {
    return (int)ceil(sqrt(size_area(frame_size(frame)) / SAMPLES)) | 1;
}

static int luma_at_rank(const int counts[256], int rank) {
    int luma = 0;
    for (int seen = counts[0]; seen <= rank && luma < 255; seen += counts[luma])
        luma++;
    return luma;
}

Levels levels_measure(const Frame *frame) {
    int counts[256] = {0}, total = 0, step = levels_sample_step(frame);
    for (int y = 0; y < frame->height; y += step) {
        for (int x = 0; x < frame->width; x += step) {
            Color color = frame_get(frame, x, y);
            counts[to_byte(color_luma(color))] += color.a > 0;
            total += color.a > 0;
        }
    }
    if (total == 0)
        return (Levels){0};
    return (Levels){luma_at_rank(counts, total / OUTLIER_PARTS), luma_at_rank(counts, total / 2),
                    luma_at_rank(counts, total - 1 - total / OUTLIER_PARTS)};
}

bool levels_have_settled(Levels held) {
    return held.white - held.black >= SETTLED_SPREAD;
}

bool levels_are_outgrown(Levels held, Levels now) {
    int spread = held.white - held.black;
    return !levels_have_settled(held) && now.white - now.black > spread + spread / 8 + NOTABLE_GROWTH;
}

static double stretch_share(Levels levels) {
    return smoothstep((double)(levels.white - levels.black) / FLAT_SPREAD);
}

float levels_stretch(Levels levels, float luma) {
    double range = fmax(levels.white - levels.black, NARROWEST_RANGE);
    double black = clamp((levels.black + levels.white - range) / 2, 0, 255 - range);
    return (float)lerp(luma / 255, clamp((luma - black) / range, 0, 1), stretch_share(levels));
}

float levels_balance(Levels levels, float luma) {
    double median = clamp(levels_stretch(levels, (float)levels.median), 0.02, 0.98);
    double gamma = clamp(log((median + 0.5) / 2) / log(median), LEAST_GAMMA, MOST_GAMMA);
    return (float)pow(levels_stretch(levels, luma), lerp(1, gamma, stretch_share(levels)));
}

typedef struct {
    uint8_t curve[256];
    Frame *frame;
} LevelsJob;

static void apply_rows(void *context, int top, int bottom) {
    const LevelsJob *job = context;
    int channels = job->frame->channels;
    for (uint8_t *pixel = frame_row(job->frame, top), *end = frame_row(job->frame, bottom); pixel < end;
         pixel += channels)
        for (int c = 0; c < 3; c++)
            pixel[c] = job->curve[pixel[c]];
}

void levels_apply(Levels levels, Frame *frame) {
    LevelsJob job = {.frame = frame};
    for (int i = 0; i < 256; i++)
        job.curve[i] = to_byte(255 * levels_balance(levels, (float)i));
    pool_rows(frame->height, frame->width, apply_rows, &job);
}
