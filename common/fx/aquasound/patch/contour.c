#include "fx/aquasound/patch/contour.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum { LINES_A_CURVE = 8, MEAN_SAMPLES = 256 };
#define GLIDE_TIME 0.03 // on each side of a join

bool contour_set(Contour *contour, const ContourPoint *points, int count, Error *error) {
    ContourPoint *copy = memory_array((size_t)count, sizeof *copy, error);
    if (!copy)
        return false;
    memcpy(copy, points, (size_t)count * sizeof *copy);
    free(contour->points);
    contour->points = copy;
    contour->count = count;
    return true;
}

bool contour_set_number(Contour *contour, double value, Error *error) {
    return contour_set(contour, &(ContourPoint){0, value, 1}, 1, error);
}

void contour_free(Contour *contour) {
    free(contour->points);
    *contour = (Contour){0};
}

bool contour_equal(const Contour *a, const Contour *b) {
    bool equal = a->count == b->count;
    for (int i = 0; equal && i < a->count; i++) {
        ContourPoint p = a->points[i], q = b->points[i];
        equal = p.time == q.time && p.value == q.value && p.curve == q.curve;
    }
    return equal;
}

static int first_after(const Contour *contour, double time) {
    int low = 0, high = contour->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (contour->points[middle].time > time)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static double on_way_to(const Contour *contour, int next, double time) {
    if (next == 0 || next == contour->count)
        return contour->points[max_int(next - 1, 0)].value;
    const ContourPoint *from = &contour->points[next - 1], *to = from + 1;
    double x = (time - from->time) / (to->time - from->time);
    return lerp(from->value, to->value, to->curve == 1 ? x : to->curve == 2 ? x * x : pow(x, to->curve));
}

double contour_at(const Contour *contour, double time) {
    return on_way_to(contour, first_after(contour, time), time);
}

// Differs from contour_at only on a step.
static double just_before(const Contour *contour, double time) {
    int next = first_after(contour, time), first = next;
    while (first > 0 && contour->points[first - 1].time == time)
        first--;
    return first < next ? contour->points[first].value : on_way_to(contour, next, time);
}

void contour_sample(const Contour *contour, double time, double step, int count, double *values) {
    int next = first_after(contour, time), i = 0;
    for (; i < count && next < contour->count; i++) {
        double now = time + i * step;
        while (next < contour->count && contour->points[next].time <= now)
            next++;
        values[i] = on_way_to(contour, next, now);
    }
    for (double last = contour->points[contour->count - 1].value; i < count; i++)
        values[i] = last;
}

double contour_lowest(const Contour *contour) {
    double lowest = INFINITY;
    for (int i = 0; i < contour->count; i++)
        lowest = fmin(lowest, contour->points[i].value);
    return lowest;
}

double contour_highest(const Contour *contour) {
    double highest = -INFINITY;
    for (int i = 0; i < contour->count; i++)
        highest = fmax(highest, contour->points[i].value);
    return highest;
}

double contour_mean(const Contour *contour) {
    double sum = 0;
    for (int i = 0; i < MEAN_SAMPLES; i++)
        sum += contour_at(contour, (i + 0.5) / MEAN_SAMPLES);
    return sum / MEAN_SAMPLES;
}

void contour_scale(Contour *contour, double factor, double offset) {
    for (int i = 0; i < contour->count; i++)
        contour->points[i].value = contour->points[i].value * factor + offset;
}

static double blend_values(double a, double b, ContourBlend how, double amount) {
    switch (how) {
    case CONTOUR_ADD:
        return a + amount * b;
    case CONTOUR_TRANSPOSE:
        return a * exp2(amount * b / 12);
    case CONTOUR_MULTIPLY:
        return a * pow(b, amount);
    case CONTOUR_FLOOR:
        return fmax(a, amount * b);
    case CONTOUR_GEOMETRIC:
        return a > 0 && b > 0 ? a * pow(b / a, amount) : lerp(a, b, amount);
    default:
        return lerp(a, b, amount);
    }
}

// Appends the times at which straight lines must meet to follow the contour.
static int add_corners(const Contour *contour, double *times, int count) {
    for (int i = 0; i < contour->count; i++) {
        const ContourPoint *to = &contour->points[i];
        for (int line = 1; i > 0 && to->curve != 1 && line < LINES_A_CURVE; line++)
            times[count++] = lerp(to[-1].time, to->time, pow((double)line / LINES_A_CURVE, 1 / sqrt(to->curve)));
        times[count++] = to->time;
    }
    return count;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Takes over `points`, and passes over some evenly if they are too many.
static void adopt(Contour *out, ContourPoint *points, int count) {
    for (int i = 0; count > CONTOUR_MAX_POINTS && i < CONTOUR_MAX_POINTS; i++)
        points[i] = points[(int64_t)i * (count - 1) / (CONTOUR_MAX_POINTS - 1)];
    free(out->points);
    *out = (Contour){min_int(count, CONTOUR_MAX_POINTS), points};
}

// A `share` of NULL means that `amount` holds throughout.
static bool blend_at_corners(Contour *out, const Contour *a, const Contour *b, ContourBlend how, double amount,
                             const Contour *share, Error *error) {
    size_t most = (size_t)(a->count + b->count + (share ? share->count : 0)) * LINES_A_CURVE;
    double *times = memory_array(most, sizeof *times, error);
    ContourPoint *points = times ? memory_array(2 * most, sizeof *points, error) : NULL;
    if (points) {
        int corners = add_corners(b, times, add_corners(a, times, share ? add_corners(share, times, 0) : 0)), count = 0;
        qsort(times, (size_t)corners, sizeof *times, compare_times);
        for (int i = 0; i < corners; i++) {
            double time = times[i], part = share ? contour_at(share, time) : amount;
            if (i > 0 && time == times[i - 1])
                continue;
            double before = blend_values(just_before(a, time), just_before(b, time), how, part);
            double after = blend_values(contour_at(a, time), contour_at(b, time), how, part);
            if (before != after)
                points[count++] = (ContourPoint){time, before, 1};
            points[count++] = (ContourPoint){time, after, 1};
        }
        adopt(out, points, count);
    }
    free(times);
    return points != NULL;
}

bool contour_blend(Contour *out, const Contour *a, const Contour *b, ContourBlend how, double amount, Error *error) {
    if (a->count > 1 && b->count > 1)
        return blend_at_corners(out, a, b, how, amount, NULL, error);
    bool a_moves = a->count > 1;
    double number = (a_moves ? b : a)->points[0].value;
    if (!contour_set(out, (a_moves ? a : b)->points, (a_moves ? a : b)->count, error))
        return false;
    for (ContourPoint *point = out->points; point < out->points + out->count; point++)
        point->value = blend_values(a_moves ? point->value : number, a_moves ? number : point->value, how, amount);
    return true;
}

bool contour_join(Contour *out, const Contour *a, const Contour *b, double time, Error *error) {
    ContourPoint glide[] = {{fmax(time - GLIDE_TIME, 0), 0, 1}, {fmin(time + GLIDE_TIME, 1), 1, 1}};
    return blend_at_corners(out, a, b, CONTOUR_LINEAR, 0, &(Contour){COUNT_OF(glide), glide}, error);
}
