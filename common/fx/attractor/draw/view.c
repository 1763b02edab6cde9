#include "fx/attractor/draw/view.h"

#include "base/maths.h"

enum { MOST_STRAYS = ANALYSIS_SAMPLES / 20 };
static const double POLYNOMIAL_STRETCH = 1.6, LEAST_SPAN = 1e-9;

// Shares of the samples at each end. Those beyond the bulk count as strays once they are STRAY_REACH of it away.
static const double STRAY_SHARE = 0.001, COLOR_STRAY_SHARE = 0.04, STRAY_REACH = 0.06;

// The value that `rank` others are below.
static double ranked(const double *values, int count, int rank, double sign) {
    double least[MOST_STRAYS + 1];
    for (int i = 0; i <= rank; i++)
        least[i] = INFINITY;
    for (int i = 0; i < count; i++) {
        double value = sign * values[i];
        int place = rank;
        if (!(value < least[place]))
            continue;
        for (; place > 0 && least[place - 1] > value; place--)
            least[place] = least[place - 1];
        least[place] = value;
    }
    return sign * least[rank];
}

static void widen(Span *span, const double *values, int count, double stray_share, double reach) {
    int strays = (int)(count * stray_share);
    double low = ranked(values, count, strays, 1), high = ranked(values, count, strays, -1),
           slack = reach * (high - low);
    span->low = fmin(span->low, fmax(ranked(values, count, 0, 1), low - slack));
    span->high = fmax(span->high, fmin(ranked(values, count, 0, -1), high + slack));
}

static double length_of(Span span) {
    return fmax(span.high - span.low, LEAST_SPAN);
}
static double middle_of(Span span) {
    return (span.low + span.high) / 2;
}

void view_begin(Framing *framing) {
    Span empty = {INFINITY, -INFINITY};
    *framing = (Framing){{empty, empty, empty}, empty, empty, empty};
}

void view_hold(Framing *framing, const OrbitAnalysis *analysis) {
    double values[ANALYSIS_SAMPLES];
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < analysis->count; i++)
            values[i] = analysis->samples[i].at[axis];
        widen(&framing->space[axis], values, analysis->count, STRAY_SHARE, STRAY_REACH);
    }
}

// Thomas's and Halvorsen's flows show their threefold symmetry along the diagonal.
static const NumberList *own_rotation(const Family *family) {
    static const NumberList level = {3}, from_above = {3, {-20, 35, 0}}, tipped = {3, {0, 24, 0}},
                            diagonal = {3, {45, -35.26, 0}};
    switch (family->formula) {
    case FORMULA_ROSSLER:
        return &from_above;
    case FORMULA_AIZAWA:
        return &tipped;
    case FORMULA_THOMAS:
    case FORMULA_HALVORSEN:
        return &diagonal;
    default:
        return &level;
    }
}

// A lens onto scene units. The system's y points up, but for the named flows z does, as they are always drawn.
static Lens scene_lens(const Framing *framing, const Family *family, const Viewpoint *viewpoint) {
    const NumberList *rotate = viewpoint->camera.rotate.count ? &viewpoint->camera.rotate : own_rotation(family);
    Camera camera = camera_make(rotate->values, rotate->count, viewpoint->camera.focal, (Size){0}, 1);
    bool z_is_up = family->dimensions == 3 && !family->letter;
    const Span *space = framing->space;
    float scale = (float)(SCENE_SIDE / fmax(fmax(length_of(space[0]), length_of(space[1])), length_of(space[2])));
    Lens lens = {.per_focal = (float)(1 / viewpoint->camera.focal), .color_by = viewpoint->color_by};
    for (int i = 0; i < 3; i++) {
        lens.centre[i] = middle_of(space[i]);
        lens.rows[i][0] = camera.turn[i][0] * scale;
        lens.rows[i][z_is_up ? 2 : 1] = -camera.turn[i][1] * scale;
        lens.rows[i][z_is_up ? 1 : 2] = camera.turn[i][2] * (z_is_up ? scale : -scale);
    }
    lens.is_flat = family->dimensions == 2 && lens.rows[2][0] == 0 && lens.rows[2][1] == 0;
    return lens;
}

static double seen(const Lens *lens, int row, const Sample *sample) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += lens->rows[row][axis] * (sample->at[axis] - lens->centre[axis]);
    return sum;
}

void view_fit(Framing *framing, const Family *family, const OrbitAnalysis *analysis, const Viewpoint *viewpoint) {
    Lens lens = scene_lens(framing, family, viewpoint);
    double values[ANALYSIS_SAMPLES] = {0};
    for (int row = 0; row < 2; row++) {
        for (int i = 0; i < analysis->count; i++)
            values[i] = seen(&lens, row, &analysis->samples[i]) /
                        fmax(1 + seen(&lens, 2, &analysis->samples[i]) * lens.per_focal, 1 / CAMERA_MAX_SCALE);
        widen(row ? &framing->y : &framing->x, values, analysis->count, STRAY_SHARE, STRAY_REACH);
    }
    for (int i = 0; i < analysis->count; i++) {
        const float *step = analysis->samples[i].step;
        values[i] =
            view_color_measure(lens.color_by, step[0], step[1], step[2], (float)seen(&lens, 2, &analysis->samples[i]));
    }
    widen(&framing->colors, values, analysis->count, COLOR_STRAY_SHARE, 0);
}

Lens view_lens(const Framing *framing, const Family *family, const Viewpoint *viewpoint, Size size, Eye eye) {
    Lens lens = scene_lens(framing, family, viewpoint);
    double stretch = !isnan(viewpoint->stretch)                  ? viewpoint->stretch
                     : family->formula == FORMULA_HENON          ? 3
                     : family->letter && family->dimensions == 2 ? POLYNOMIAL_STRETCH
                                                                 : 1;
    double across = size.width / length_of(framing->x), down = size.height / length_of(framing->y);
    double scales[2] = {fmin(across, down * stretch), fmin(down, across * stretch)};
    double offset = eye * viewpoint->camera.eye_distance / 2;
    lens.rows[0][3] = (float)-offset;
    for (int row = 0; row < 2; row++) {
        double scale = scales[row] * (1 - 2 * (viewpoint->margin / 100)) * viewpoint->zoom;
        lens.cells_per_unit = (float)scale;
        for (int i = 0; i < 4; i++)
            lens.rows[row][i] *= (float)scale;
        lens.shift[row] = (float)(row ? size.height / 2.0 - middle_of(framing->y) * scale
                                      : size.width / 2.0 + (offset - middle_of(framing->x)) * scale);
    }
    lens.size = size;
    lens.color_low = (float)framing->colors.low;
    lens.color_scale = (float)(1 / length_of(framing->colors));
    return lens;
}
