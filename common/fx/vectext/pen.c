#include "fx/vectext/pen.h"

#include "base/maths.h"

// Each line is compared with those that follow it, as many as this budget allows. They come in the order of writing,
// so in a long text those are the ones near it.
enum { COMPARISONS_A_PASS = 1 << 23, FEWEST_COMPARED = 32, MOST_PASSES = 6 };

// Pixels; a smaller gain is rounding.
static const float LEAST_GAIN = 1e-2f;

static float travel(PenPoint from, PenPoint to) {
    return sqrtf((from.x - to.x) * (from.x - to.x) + (from.y - to.y) * (from.y - to.y));
}

static PenLine reversed(PenLine line) {
    return (PenLine){line.end, line.start, line.first, line.count, !line.is_reversed};
}

static PenPoint pen_before(const PenLine *lines, int i) {
    return i > 0 ? lines[i - 1].end : (PenPoint){0, 0};
}

static bool touches_any(PenPoint point, const PenLine *lines, int count) {
    for (const PenLine *line = lines; line < lines + count; line++)
        if (travel(point, line->start) == 0 || travel(point, line->end) == 0)
            return true;
    return false;
}

// After a lift, a line is drawn toward the end that leads on. The lines that are passed over keep their order.
static void take_nearest_first(PenLine *lines, int count, int window) {
    for (int i = 0; i < count; i++) {
        PenPoint pen = pen_before(lines, i);
        int best = i;
        float least = INFINITY;
        for (int j = i; j < min_int(count, i + window) && least > 0; j++) {
            float to_start = travel(pen, lines[j].start), to_end = travel(pen, lines[j].end);
            if (to_start < least || to_end < least) {
                least = fminf(to_start, to_end);
                best = j;
            }
        }
        PenLine next = travel(pen, lines[best].start) <= least ? lines[best] : reversed(lines[best]);
        for (; best > i; best--)
            lines[best] = lines[best - 1];
        int ahead = min_int(window, count - i - 1);
        if (least > 0 && !touches_any(next.end, lines + i + 1, ahead) && touches_any(next.start, lines + i + 1, ahead))
            next = reversed(next);
        lines[i] = next;
    }
}

static void reverse_run(PenLine *first, PenLine *last) {
    for (; first <= last; first++, last--) {
        PenLine held = reversed(*first);
        *first = reversed(*last);
        *last = held;
    }
}

// A pass of Croes's 2-opt: a run of lines is drawn backwards if that shortens the way to it and from it.
static bool uncross(PenLine *lines, int count, int window) {
    bool gained = false;
    for (int i = 0; i < count; i++) {
        PenPoint pen = pen_before(lines, i);
        for (int j = i; j < min_int(count, i + window); j++) {
            float gain = i > 0 ? travel(pen, lines[i].start) - travel(pen, lines[j].end) : 0;
            if (j + 1 < count)
                gain += travel(lines[j].end, lines[j + 1].start) - travel(lines[i].start, lines[j + 1].start);
            if (gain > LEAST_GAIN) {
                reverse_run(lines + i, lines + j);
                gained = true;
            }
        }
    }
    return gained;
}

void pen_order_lines(PenLine *lines, int count) {
    int window = max_int(FEWEST_COMPARED, COMPARISONS_A_PASS / max_int(count, 1));
    take_nearest_first(lines, count, window);
    for (int pass = 0; pass < MOST_PASSES; pass++)
        if (!uncross(lines, count, window))
            break;
}
