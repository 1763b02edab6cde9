#include "image/resample.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "image/resample_kernel.h"

#include <string.h>

static double catmull_rom(double x) {
    x = fabs(x);
    return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

// The output covers `length` of the `from` samples, beginning at `start`.
static bool axis_of_part(ResampleAxis *axis, int from, double start, double length, int to, ResampleFilter filter,
                         Error *error) {
    double step = length / to, stretch = fmax(step, 1);
    bool is_copy = step == 1 && start == floor(start);
    double reach = is_copy ? 0.5 : filter == RESAMPLE_AREA ? (step + 1) / 2 : 2 * stretch;
    axis->taps = min_int((int)ceil(2 * reach), from);
    axis->first = memory_array((size_t)to, sizeof *axis->first, error);
    axis->weights = memory_array((size_t)to * (size_t)axis->taps, sizeof *axis->weights, error);
    if (!axis->first || !axis->weights)
        return false;
    for (int i = 0; i < to; i++) {
        double centre = start + (i + 0.5) * step - 0.5, total = 0;
        float *weights = axis->weights + (size_t)i * (size_t)axis->taps;
        axis->first[i] = clamp_int((int)floor(centre - reach) + 1, 0, from - axis->taps);
        for (int tap = 0; tap < axis->taps; tap++) {
            double offset = axis->first[i] + tap - centre;
            double weight =
                filter == RESAMPLE_AREA ? clamp(reach - fabs(offset), 0, fmin(step, 1)) : catmull_rom(offset / stretch);
            weights[tap] = (float)weight;
            total += weight;
        }
        for (int tap = 0; tap < axis->taps; tap++)
            weights[tap] /= (float)total;
    }
    return true;
}

bool resample_axis(ResampleAxis *axis, int from, int to, ResampleFilter filter, Error *error) {
    return axis_of_part(axis, from, 0, from, to, filter, error);
}

void resample_axis_free(ResampleAxis *axis) {
    free(axis->first);
    free(axis->weights);
    *axis = (ResampleAxis){0};
}

static bool resample_band(void *context, int top, int bottom, Error *error) {
    const Resampling *job = context;
    float *line = memory_array(frame_row_bytes(job->from), sizeof *line, error);
    if (!line)
        return false;
    for (int y = top; y < bottom; y++)
        DISPATCH(resample_row)(job, y, line);
    free(line);
    return true;
}

static bool repeat_rows(Frame *to, const Frame *from, int times, Error *error) {
    if (!frame_shape(to, from->width, from->height * times, from->channels, error))
        return false;
    for (int y = 0; y < to->height; y++)
        memcpy(frame_row(to, y), frame_row(from, y / times), frame_row_bytes(from));
    return true;
}

bool resample(Frame *to, const Frame *from, Size size, ResampleFilter filter, Error *error) {
    if (size.width == from->width &&
        (size.height == from->height || (filter == RESAMPLE_AREA && size.height % from->height == 0)))
        return repeat_rows(to, from, size.height / from->height, error);
    Resampling job = {.to = to, .from = from};
    if (!frame_shape(to, size.width, size.height, from->channels, error))
        return false;
    if (filter == RESAMPLE_AREA && from->channels == 3 && from->width == 2 * size.width &&
        from->height == 2 * size.height) {
        pool_rows(size.height, from->width, DISPATCH(resample_halve_rows), &job);
        return true;
    }
    bool ok = resample_axis(&job.across, from->width, size.width, filter, error) &&
              resample_axis(&job.down, from->height, size.height, filter, error) &&
              pool_try_rows(size.height, max_int(size.width, from->width), resample_band, &job, error);
    resample_axis_free(&job.across);
    resample_axis_free(&job.down);
    return ok;
}

bool resample_area(Frame *to, const Frame *from, ResampleArea area, Size size, Error *error) {
    int margin = (int)ceil(2 * fmax(area.width / size.width, 1)) + 1;
    int left = max_int((int)area.x - margin, 0);
    Frame part = *from;
    part.pixels = frame_pixel(from, left, 0);
    part.width = min_int((int)(area.x + area.width) + margin + 1, from->width) - left;
    Resampling job = {.to = to, .from = &part};
    bool ok = frame_shape(to, size.width, size.height, from->channels, error) &&
              axis_of_part(&job.across, part.width, area.x - left, area.width, size.width, RESAMPLE_SHARP, error) &&
              axis_of_part(&job.down, part.height, area.y, area.height, size.height, RESAMPLE_SHARP, error) &&
              pool_try_rows(size.height, max_int(size.width, part.width), resample_band, &job, error);
    resample_axis_free(&job.across);
    resample_axis_free(&job.down);
    return ok;
}

Size resample_fit_size(Size size, Size box) {
    double scale = fmin(1, fmin((double)box.width / size.width, (double)box.height / size.height));
    return (Size){max_int(1, (int)lround(size.width * scale)), max_int(1, (int)lround(size.height * scale))};
}

bool resample_fit(Frame *frame, Size box, Error *error) {
    return resample_in_place(frame, resample_fit_size(frame_size(frame), box), RESAMPLE_SHARP, error);
}

Size resample_scale_into(Size size, Size box) {
    double scale = fmin((double)box.width / size.width, (double)box.height / size.height);
    return (Size){max_int(1, (int)lround(size.width * scale)), max_int(1, (int)lround(size.height * scale))};
}

bool resample_same_shape(Size a, Size b) {
    static const double TOLERANCE = 0.03;
    Size scaled = resample_scale_into(b, a);
    return a.width - scaled.width <= 1 + TOLERANCE * a.width && a.height - scaled.height <= 1 + TOLERANCE * a.height;
}

bool resample_in_place(Frame *frame, Size size, ResampleFilter filter, Error *error) {
    if (size_equal(frame_size(frame), size))
        return true;
    Frame sized = {0};
    bool ok = resample(&sized, frame, size, filter, error);
    if (ok)
        frame_swap(frame, &sized);
    frame_free(&sized);
    return ok;
}
