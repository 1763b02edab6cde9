#include "image/blur.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "image/blur_kernel.h"

typedef struct {
    float *plane;
    int lines, length;
    size_t step, spacing;
    BlurBox box;
} Pass;

// The extended box of Gwosdek and others (2011): its fractional ends give any variance exactly.
static BlurBox box_for(double sigma) {
    double variance = sigma * sigma / BLUR_PASSES, r = floor(sqrt(12 * variance + 1) / 2 - 0.5);
    return (BlurBox){(int)r,
                     (float)((2 * r + 1) * (r * (r + 1) - 3 * variance) / (6 * (variance - (r + 1) * (r + 1))))};
}

static bool blur_groups(void *context, int first, int last, Error *error) {
    const Pass *pass = context;
    float *scratch =
        memory_array((size_t)pass->length + 2 * (size_t)blur_margin(pass->box), sizeof(float) * 2 * BLUR_LINES, error);
    if (!scratch)
        return false;
    for (int line = first * BLUR_LINES; line < last * BLUR_LINES; line += BLUR_LINES)
        DISPATCH(blur_lines)(pass->plane + (size_t)line * pass->spacing, min_int(BLUR_LINES, pass->lines - line),
                             pass->length, pass->step, pass->spacing, pass->box, scratch);
    free(scratch);
    return true;
}

static bool run_pass(Pass pass, Error *error) {
    return pool_try_rows(divide_up(pass.lines, BLUR_LINES), pass.length * BLUR_LINES, blur_groups, &pass, error);
}

bool blur_plane(float *plane, int width, int height, double sigma, Error *error) {
    BlurBox box = box_for(sigma);
    return sigma <= 0 || (run_pass((Pass){plane, height, width, 1, (size_t)width, box}, error) &&
                          run_pass((Pass){plane, width, height, (size_t)width, 1, box}, error));
}
