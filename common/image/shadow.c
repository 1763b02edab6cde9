#include "image/shadow.h"

#include "base/memory.h"
#include "base/pool.h"
#include "image/blur.h"

// The halo is blurred on a grid of cells, of which its sigma is about this many.
static const double SIGMA_CELLS = 2;

// Thin strokes cover little, so their halo is made stronger.
static const float GAIN = 2.2f;

typedef struct {
    Frame *frame;
    int side;
    Size grid;
    float *cells;
    float darkness;
} Shadow;

static void sum_row(void *context, int row) {
    const Shadow *job = context;
    float *cells = job->cells + row * job->grid.width, share = 1 / (255.0f * (float)(job->side * job->side));
    for (int y = row * job->side; y < min_int((row + 1) * job->side, job->frame->height); y++) {
        const uint8_t *pixels = frame_row(job->frame, y);
        for (int x = 0; x < job->frame->width; x++)
            if (pixels[4 * x + 3])
                cells[x / job->side] += (float)pixels[4 * x + 3] * share;
    }
}

static void darken(uint8_t *pixel, float halo) {
    float own = pixel[3], alpha = own + (255 - own) * halo;
    for (int c = 0; c < 3; c++)
        pixel[c] = to_byte((float)pixel[c] * own / alpha);
    pixel[3] = to_byte(alpha);
}

static void darken_rows(void *context, int top, int bottom) {
    const Shadow *job = context;
    int last_row = job->grid.height - 1, last_column = job->grid.width - 1;
    for (int y = top; y < bottom; y++) {
        float down = clampf(((float)y + 0.5f) / (float)job->side - 0.5f, 0, (float)last_row);
        const float *upper = job->cells + (int)down * job->grid.width;
        const float *lower = job->cells + min_int((int)down + 1, last_row) * job->grid.width;
        down -= floorf(down);
        for (int column = -1; column <= last_column; column++) {
            int left = max_int(column, 0), right = min_int(column + 1, last_column);
            float first = upper[left] + (lower[left] - upper[left]) * down;
            float second = upper[right] + (lower[right] - upper[right]) * down;
            int start = column * job->side + job->side / 2, end = min_int(start + job->side, job->frame->width);
            for (int x = max_int(start, 0); first + second > 0.002f && x < end; x++) {
                float cover = first + (second - first) * (float)(x - start) / (float)job->side;
                darken(frame_pixel(job->frame, x, y), job->darkness * clampf(GAIN * cover, 1e-4f, 1));
            }
        }
    }
}

bool shadow_add(Frame *frame, double sigma, float darkness, Error *error) {
    int side = max_int((int)(sigma / SIGMA_CELLS), 1);
    Size grid = {divide_up(frame->width, side), divide_up(frame->height, side)};
    Shadow job = {frame, side, grid, memory_zeroed((size_t)size_area(grid), sizeof(float), error), darkness};
    if (!job.cells)
        return false;
    pool_for(grid.height, sum_row, &job);
    bool ok = blur_plane(job.cells, grid.width, grid.height, sigma / side, error);
    if (ok)
        pool_rows(frame->height, frame->width, darken_rows, &job);
    free(job.cells);
    return ok;
}
