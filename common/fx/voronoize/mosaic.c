#include "fx/voronoize/mosaic.h"

#include "base/maths.h"
#include "base/memory.h"
#include "fx/voronoize/diagram_kernel.h"

// Colours are weighted by alpha.
typedef struct {
    uint64_t r, g, b, a, pixels;
} Sum;

double mosaic_spacing(const Frame *frame, int cells) {
    return sqrt((double)frame->width * frame->height / cells);
}

static inline void sum_runs(Sum *sums, const Frame *frame, const int32_t *labels, int channels) {
    const uint8_t *pixel = frame->pixels;
    for (const int32_t *end = labels + (size_t)frame->width * (size_t)frame->height; labels < end;) {
        int32_t label = *labels;
        Sum sum = sums[label];
        for (; labels < end && *labels == label; labels++, pixel += channels) {
            unsigned alpha = channels == 4 ? pixel[3] : 1;
            sum.r += pixel[0] * alpha, sum.g += pixel[1] * alpha, sum.b += pixel[2] * alpha, sum.a += alpha,
                sum.pixels++;
        }
        sums[label] = sum;
    }
}

static uint8_t mean(uint64_t total, uint64_t count) {
    return count ? (uint8_t)((total + count / 2) / count) : 0;
}

// A cell too small to hold a pixel takes the colour under its site.
static bool measure_cells(const Frame *frame, const Site *sites, int count, Color *colors, float *radii, Error *error) {
    int32_t *labels = diagram_label((Size){frame->width, frame->height}, sites, count, error);
    Sum *sums = memory_zeroed((size_t)count, sizeof *sums, error);
    bool ok = labels && sums;
    if (ok && frame->channels == 4)
        sum_runs(sums, frame, labels, 4);
    else if (ok)
        sum_runs(sums, frame, labels, 3);
    for (int i = 0; ok && i < count; i++) {
        Sum sum = sums[i];
        colors[i] = sum.pixels ? (Color){mean(sum.r, sum.a), mean(sum.g, sum.a), mean(sum.b, sum.a),
                                         frame->channels == 4 ? mean(sum.a, sum.pixels) : 255}
                               : frame_get(frame, (int)clamp(sites[i].x, 0, frame->width - 1),
                                           (int)clamp(sites[i].y, 0, frame->height - 1));
        radii[i] = (float)sqrt(2 * (double)sum.pixels / TAU);
    }
    free(sums);
    free(labels);
    return ok;
}

bool mosaic_paint(Frame *frame, const Site *sites, int count, const Mosaic *mosaic, Error *error) {
    static const double border_shares[] = {
        [MOSAIC_FLAT] = 0.025, [MOSAIC_GLASS] = 0.09, [MOSAIC_STIPPLE] = 0, [MOSAIC_DISTANCE] = 0};
    double spacing = mosaic_spacing(frame, count),
           border = isnan(mosaic->border) ? border_shares[mosaic->style] * spacing : mosaic->border;
    Color *colors = memory_array((size_t)count, sizeof *colors, error);
    float *radii = memory_array((size_t)count, sizeof *radii, error);
    Painting job = {*mosaic, *frame, colors, radii, (float)(fmin(border, 4 * spacing) / 2), (float)(0.22 * spacing)};
    float reach = job.half_border + 0.5f + (mosaic->style == MOSAIC_GLASS ? job.bevel : 0);
    bool ok = colors && radii && measure_cells(frame, sites, count, colors, radii, error) &&
              diagram_visit((Size){frame->width, frame->height}, sites, count, reach, DISPATCH(diagram_paint_tile),
                            &job, error);
    free(radii);
    free(colors);
    return ok;
}
