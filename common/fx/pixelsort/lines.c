#include "fx/pixelsort/lines.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "fx/pixelsort/sort_kernel.h"

#include <string.h>

enum { KEYS = 256, LINES_A_TASK = 32 };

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
    int first_line, line_count;
    int *drift;
    int64_t *offsets, pitch;
    double longest; // steps
    int streak;     // lines
} Lines;

// A pixel that is to move.
typedef struct {
    uint32_t color;
    uint16_t step, run;
} Member;

// One line's members in the order of the line, and then in that of their keys.
typedef struct {
    Member *members, *ordered;
    uint8_t *keys;
    int *next; // for each run, the member whose place is filled next
    int count, run_count;
} Scratch;

static int64_t pixel_at(const Lines *lines, int line, int step) {
    return line * lines->pitch + lines->offsets[step];
}

// The first step at which the line has drifted to `bound` or beyond it.
static int step_reaching(const Lines *lines, int bound, int sign) {
    int low = 0, high = lines->steps;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sign * lines->drift[middle] >= sign * bound)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void add_run(const Lines *lines, Scratch *scratch, int line, int first, int end) {
    const uint8_t *pixels = lines->in->pixels;
    const int channels = lines->in->channels;
    const int64_t *offsets = lines->offsets, origin = line * lines->pitch;
    const uint16_t *tags = lines->tags, run = (uint16_t)scratch->run_count++;
    Member *member = scratch->members + scratch->count;
    uint8_t *key = scratch->keys + scratch->count;
    scratch->next[run] = scratch->count;
    scratch->count += end - first;
    for (int step = first; step < end; step++) {
        int64_t at = origin + offsets[step];
        uint32_t color;
        memcpy(&color, pixels + at * channels, sizeof color);
        *member++ = (Member){color, (uint16_t)step, run};
        *key++ = (uint8_t)tags[at];
    }
}

static void find_runs_between(const Lines *lines, Scratch *scratch, int line, int step, int end, double share) {
    while (step < end) {
        while (step < end && !(lines->tags[pixel_at(lines, line, step)] & TAG_IN_RUN))
            step++;
        int first = step;
        while (step < end && lines->tags[pixel_at(lines, line, step)] & TAG_IN_RUN)
            step++;
        int length = (int)((step - first) * share + 0.5);
        if (length > 1)
            add_run(lines, scratch, line, first, first + length);
    }
}

// Where a length cuts a line depends on the seed alone, so the cuts stay put in video.
static void find_runs(const Lines *lines, Scratch *scratch, int line) {
    bool rises = lines->drift[lines->steps - 1] >= lines->drift[0];
    int first = rises ? step_reaching(lines, -line, 1) : step_reaching(lines, lines->across - 1 - line, -1);
    int end = rises ? step_reaching(lines, lines->across - line, 1) : step_reaching(lines, -1 - line, -1);
    Random random = random_stream(lines->sort.seed, (uint64_t)((line + lines->steps) / lines->streak));
    double share = pow(lines->sort.amount, pow(RAGGEDNESS, random_range(&random, -1, 1)));
    double cut = lines->longest > 0 ? lines->longest * random_unit(&random) : end;
    scratch->count = scratch->run_count = 0;
    while (first < end) {
        int piece_end = (int)clamp(cut, first, end);
        find_runs_between(lines, scratch, line, first, piece_end, share);
        first = piece_end;
        cut += fmax(1, lines->longest * random_range(&random, SHORTEST_PIECE, 1));
    }
}

// One counting sort of the whole line orders all its runs, however short they are.
static void order_by_key(const Scratch *scratch) {
    const Scratch s = *scratch;
    int starts[KEYS] = {0};
    for (int i = 0; i < s.count; i++)
        starts[s.keys[i]]++;
    for (int key = 0, total = 0; key < KEYS; key++) {
        int count = starts[key];
        starts[key] = total;
        total += count;
    }
    for (int i = 0; i < s.count; i++)
        s.ordered[starts[s.keys[i]]++] = s.members[i];
}

static void deal_to_runs(const Lines *lines, const Scratch *scratch, int line) {
    const Scratch s = *scratch;
    const int channels = lines->out->channels;
    const int64_t *offsets = lines->offsets, origin = line * lines->pitch;
    uint8_t *pixels = lines->out->pixels;
    for (int i = 0; i < s.count; i++)
        s.members[s.next[s.ordered[i].run]++].color = s.ordered[i].color;
    for (int i = 0; i < s.count; i++) {
        uint8_t *to = pixels + (origin + offsets[s.members[i].step]) * channels;
        if (channels == 4)
            memcpy(to, &s.members[i].color, 4);
        else
            memcpy(to, &s.members[i].color, 3);
    }
}

static bool sort_some_lines(void *context, int task, Error *error) {
    const Lines *lines = context;
    size_t steps = (size_t)lines->steps;
    Scratch scratch = {memory_array(steps, sizeof(Member), error), memory_array(steps, sizeof(Member), error),
                       memory_array(steps, 1, error), memory_array(steps, sizeof(int), error)};
    bool ok = scratch.members && scratch.ordered && scratch.keys && scratch.next;
    for (int i = task * LINES_A_TASK; ok && i < min_int((task + 1) * LINES_A_TASK, lines->line_count); i++) {
        find_runs(lines, &scratch, lines->first_line + i);
        order_by_key(&scratch);
        deal_to_runs(lines, &scratch, lines->first_line + i);
    }
    free(scratch.members);
    free(scratch.ordered);
    free(scratch.keys);
    free(scratch.next);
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
    bool ok =
        lay_lines(&lines, error) && pool_try(divide_up(lines.line_count, LINES_A_TASK), sort_some_lines, &lines, error);
    free(lines.drift);
    free(lines.offsets);
    return ok;
}
