#include "image/motion_matte.h"

#include "base/memory.h"
#include "base/pool.h"
#include "image/blur.h"

// Changes are averaged over cells, of which the shorter side has about this many, so that noise cancels.
enum { CELLS = 135 };

// Only the edges of a plain thing change, so the matte is spread by some cells, and then steepened.
static const double SPREAD_CELLS = 2;
static const float SPREAD_FROM = 0.04f, SPREAD_WHOLE = 0.3f;

typedef struct {
    const Frame *frame, *const *earlier;
    int count, side;
    float threshold;
    Size grid;
    float *cells;
    uint8_t *levels;
} Motion;

static float cell_change(const Motion *job, const Frame *before, int column, int row) {
    Rect area = frame_clip(job->frame, (Rect){column * job->side, row * job->side, job->side, job->side});
    int sums[3] = {0};
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *now = frame_pixel(job->frame, area.x, y), *then = frame_pixel(before, area.x, y);
        for (int x = 0; x < area.width; x++, now += job->frame->channels, then += before->channels)
            for (int c = 0; c < 3; c++)
                sums[c] += now[c] - then[c];
    }
    return (float)max_int(abs(sums[0]), max_int(abs(sums[1]), abs(sums[2]))) / (float)(area.width * area.height);
}

static void measure_row(void *context, int row) {
    const Motion *job = context;
    for (int column = 0; column < job->grid.width; column++) {
        float change = 0;
        for (int i = 0; i < job->count; i++)
            if (job->earlier[i] && size_equal(frame_size(job->earlier[i]), frame_size(job->frame)))
                change = fmaxf(change, cell_change(job, job->earlier[i], column, row));
        job->cells[row * job->grid.width + column] =
            smoothstep_between(0.7f * job->threshold, 1.3f * job->threshold + 0.5f, change);
    }
}

static void enlarge_rows(void *context, int top, int bottom) {
    const Motion *job = context;
    int last_column = job->grid.width - 1, last_row = job->grid.height - 1;
    for (int y = top; y < bottom; y++) {
        float down = clampf(((float)y + 0.5f) / (float)job->side - 0.5f, 0, (float)last_row);
        const float *upper = job->cells + (int)down * job->grid.width;
        const float *lower = job->cells + min_int((int)down + 1, last_row) * job->grid.width;
        uint8_t *to = job->levels + (size_t)y * (size_t)job->frame->width;
        down -= floorf(down);
        for (int x = 0; x < job->frame->width; x++) {
            float across = clampf(((float)x + 0.5f) / (float)job->side - 0.5f, 0, (float)last_column);
            int left = (int)across, right = min_int(left + 1, last_column);
            float first = upper[left] + (lower[left] - upper[left]) * down;
            float second = upper[right] + (lower[right] - upper[right]) * down;
            to[x] = to_byte(
                255 * smoothstep_between(SPREAD_FROM, SPREAD_WHOLE, first + (second - first) * (across - (float)left)));
        }
    }
}

bool motion_matte_fill(uint8_t *levels, const Frame *frame, const Frame *const *earlier, int count, double threshold,
                       Error *error) {
    int side = max_int(min_int(frame->width, frame->height) / CELLS, 2);
    Size grid = {divide_up(frame->width, side), divide_up(frame->height, side)};
    Motion job = {frame, earlier, count, side, (float)threshold, grid, .levels = levels};
    job.cells = memory_array((size_t)size_area(grid), sizeof(float), error);
    if (!job.cells)
        return false;
    pool_for(grid.height, measure_row, &job);
    bool ok = blur_plane(job.cells, grid.width, grid.height, SPREAD_CELLS, error);
    if (ok)
        pool_rows(frame->height, frame->width, enlarge_rows, &job);
    free(job.cells);
    return ok;
}
