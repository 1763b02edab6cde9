#include "fx/pixelsort/lines.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "fx/pixelsort/sort_kernel.h"

#include <string.h>

enum { KEYS = 256, LINES_A_BUNDLE = 32, ROWS_A_BUNDLE = 8, PREFETCH_STEPS = 12 };

// Keeps a bundle's lines from sharing a set of the cache.
enum { STRIDE_SKEW = 8 };

// Lines go in streaks, of which the shorter side has this many, so that a large picture looks as a small one does.
static const double STREAKS = 400;

// The shortest piece that a length cuts, as a share of the longest.
static const double SHORTEST_PIECE = 0.25;

// Some streaks run ahead of --amount and some lag: it is raised to a power between this and its inverse.
static const double RAGGEDNESS = 2;

// Step i of line n lies in row or column n + drift[i], at pixel n * pitch + offsets[i].
typedef struct {
    Frame *out;
    const Frame *in;
    const uint16_t *tags;
    LineSort sort;
    int steps, across; // the picture's extent along the lines, and across them
    int first_line, line_count, bundle_lines;
    int *drift;
    int64_t *offsets, pitch;
    double longest; // steps
    int streak;     // lines
} Lines;

// A pixel of a line. Where the line is outside the picture, it is zero.
typedef struct {
    uint32_t color;
    uint16_t tag, run;
} Cell;

typedef struct {
    int first, end; // steps
} Run;

// The work on one line.
typedef struct {
    Cell *cells, *ordered;
    Run *runs;
    int run_count;
} LineWork;

// Neighbouring lines, copied out together so that the picture is read in whole cache lines at any angle.
typedef struct {
    int first, end; // lines
    Cell *cells;
    ptrdiff_t stride;
} Bundle;

static inline __attribute__((always_inline)) void carry(const Lines *lines, Bundle bundle, int channels, bool back) {
    const uint8_t *in = lines->in->pixels;
    const uint16_t *tags = lines->tags;
    const int64_t pitch = lines->pitch;
    uint8_t *out = lines->out->pixels;
    for (int step = 0; step < lines->steps; step++) {
        int first = max_int(bundle.first, -lines->drift[step]);
        int end = min_int(bundle.end, lines->across - lines->drift[step]);
        int64_t at = first * pitch + lines->offsets[step];
        if (pitch == 1 && step + PREFETCH_STEPS < lines->steps && first < end) {
            int64_t ahead = first + lines->offsets[step + PREFETCH_STEPS];
            const uint8_t *pixels = (back ? out : in) + ahead * channels;
            __builtin_prefetch(pixels);
            __builtin_prefetch(pixels + LINES_A_BUNDLE * channels / 2);
            __builtin_prefetch(pixels + LINES_A_BUNDLE * channels);
            __builtin_prefetch(tags + ahead);
        }
        for (int line = first; line < end; line++, at += pitch) {
            Cell *cell = &bundle.cells[(line - bundle.first) * bundle.stride + step];
            if (back) {
                memcpy(out + at * channels, &cell->color, (size_t)channels);
            } else {
                memcpy(&cell->color, in + at * channels, sizeof cell->color);
                cell->tag = tags[at];
            }
        }
    }
}

static void find_runs_between(LineWork *work, int step, int end, double share) {
    const Cell *cells = work->cells;
    while (step < end) {
        while (step < end && !(cells[step].tag & TAG_IN_RUN))
            step++;
        int first = step;
        while (step < end && cells[step].tag & TAG_IN_RUN)
            step++;
        int length = (int)((step - first) * share + 0.5);
        if (length > 1)
            work->runs[work->run_count++] = (Run){first, first + length};
    }
}

// Where a length cuts a line depends on the seed alone, so the cuts stay put in video.
static void find_runs(const Lines *lines, LineWork *work, int line) {
    Random random = random_stream(lines->sort.seed, (uint64_t)((line + lines->steps) / lines->streak));
    double share = pow(lines->sort.amount, pow(RAGGEDNESS, random_range(&random, -1, 1)));
    double cut = lines->longest > 0 ? lines->longest * random_unit(&random) : lines->steps;
    work->run_count = 0;
    for (int first = 0; first < lines->steps;) {
        int end = (int)clamp(cut, first, lines->steps);
        find_runs_between(work, first, end, share);
        first = end;
        cut += fmax(1, lines->longest * random_range(&random, SHORTEST_PIECE, 1));
    }
}

// One counting sort of the whole line orders all its runs, however short they are. It uses the runs up.
static void sort_runs(LineWork work) {
    int starts[KEYS] = {0}, total = 0;
    for (int run = 0; run < work.run_count; run++) {
        for (int step = work.runs[run].first, end = work.runs[run].end; step < end; step++) {
            work.cells[step].run = (uint16_t)run;
            starts[work.cells[step].tag % KEYS]++;
        }
    }
    for (int key = 0; key < KEYS; key++) {
        int count = starts[key];
        starts[key] = total;
        total += count;
    }
    for (int run = 0; run < work.run_count; run++)
        for (int step = work.runs[run].first, end = work.runs[run].end; step < end; step++)
            work.ordered[starts[work.cells[step].tag % KEYS]++] = work.cells[step];
    for (int i = 0; i < total; i++)
        work.cells[work.runs[work.ordered[i].run].first++].color = work.ordered[i].color;
}

static void sort_bundle(const Lines *lines, Bundle bundle, LineWork work) {
    if (lines->in->channels == 4)
        carry(lines, bundle, 4, false);
    else
        carry(lines, bundle, 3, false);
    for (int line = bundle.first; line < bundle.end; line++) {
        work.cells = bundle.cells + (line - bundle.first) * bundle.stride;
        find_runs(lines, &work, line);
        sort_runs(work);
    }
    if (lines->in->channels == 4)
        carry(lines, bundle, 4, true);
    else
        carry(lines, bundle, 3, true);
}

static bool sort_some_lines(void *context, int task, Error *error) {
    const Lines *lines = context;
    int first = lines->first_line + task * lines->bundle_lines;
    size_t stride = (size_t)lines->steps | STRIDE_SKEW;
    Bundle bundle = {first, min_int(first + lines->bundle_lines, lines->first_line + lines->line_count),
                     memory_zeroed(stride * (size_t)lines->bundle_lines, sizeof(Cell), error), (ptrdiff_t)stride};
    LineWork work = {NULL, memory_array(stride, sizeof(Cell), error), memory_array(stride, sizeof(Run), error)};
    bool ok = bundle.cells && work.ordered && work.runs;
    if (ok)
        sort_bundle(lines, bundle, work);
    free(bundle.cells);
    free(work.ordered);
    free(work.runs);
    return ok;
}

static bool lay_lines(Lines *lines, Error *error) {
    int width = lines->in->width, height = lines->in->height, shorter = min_int(width, height);
    double right = cos(lines->sort.angle * RADIANS_PER_DEGREE), down = sin(lines->sort.angle * RADIANS_PER_DEGREE);
    bool is_steep = fabs(down) > fabs(right);
    double along = is_steep ? down : right, slope = (is_steep ? right : down) / along;
    lines->steps = is_steep ? height : width;
    lines->across = is_steep ? width : height;
    lines->pitch = is_steep ? 1 : width;
    lines->bundle_lines = is_steep ? LINES_A_BUNDLE : ROWS_A_BUNDLE;
    lines->longest = lines->sort.length * shorter * fabs(along);
    lines->streak = max_int(1, (int)lround(shorter / STREAKS));
    lines->drift = memory_array((size_t)lines->steps, sizeof *lines->drift, error);
    lines->offsets = memory_array((size_t)lines->steps, sizeof *lines->offsets, error);
    if (!lines->drift || !lines->offsets)
        return false;
    for (int step = 0; step < lines->steps; step++) {
        int64_t place = along > 0 ? step : lines->steps - 1 - step;
        lines->drift[step] = (int)lround((double)place * slope);
        lines->offsets[step] = place * (is_steep ? width : 1) + lines->drift[step] * lines->pitch;
    }
    int whole_drift = (int)lround((lines->steps - 1) * slope);
    lines->first_line = -max_int(whole_drift, 0);
    lines->line_count = lines->across + abs(whole_drift);
    return true;
}

bool lines_sort(Frame *out, const Frame *in, const uint16_t *tags, LineSort sort, Error *error) {
    Lines lines = {out, in, tags, sort};
    bool ok = lay_lines(&lines, error) &&
              pool_try(divide_up(lines.line_count, lines.bundle_lines), sort_some_lines, &lines, error);
    free(lines.drift);
    free(lines.offsets);
    return ok;
}
