#include "media/frame_index.h"

#include "base/array.h"
#include "codec/image_read.h"

#include <stdlib.h>
#include <string.h>

struct FrameRun {
    int first;
    Ticks start;
    double seconds;        // of each frame
    double stated_seconds; // see Packet
    Size size;
    bool is_timed;
};

static Ticks time_in_run(const FrameRun *run, int number) {
    return run->start + ticks_from_seconds((number - run->first) * run->seconds);
}

static bool is_alike(const FrameRun *a, const FrameRun *b) {
    return fabs(a->seconds - b->seconds) * TICKS_PER_SECOND < 1 && a->stated_seconds == b->stated_seconds &&
           size_equal(a->size, b->size) && a->is_timed == b->is_timed;
}

// A reader takes a frame's length from two times, so the stream's own rate is the more exact figure.
static double exact_seconds(const Packet *packet, double unstated_seconds) {
    Ratio rate = packet->info.rate;
    double seconds = packet_seconds(packet, unstated_seconds);
    double usual = rate.numerator > 0 ? (double)rate.denominator / rate.numerator : 0;
    return fabs(seconds - usual) * TICKS_PER_SECOND < 1 ? usual : seconds;
}

bool frame_index_add(FrameIndex *index, const Packet *packet, double unstated_seconds, Error *error) {
    if (index->count == INT_MAX - 1)
        return FAIL(error, "over the limit of %d frames", INT_MAX - 1);
    const FrameRun *last = index->run_count > 0 ? &index->runs[index->run_count - 1] : NULL;
    FrameRun run = {.first = index->count,
                    .start = (last ? time_in_run(last, index->count) : 0) + ticks_from_seconds(packet->lead),
                    .seconds = exact_seconds(packet, unstated_seconds),
                    .stated_seconds = packet->stated_seconds,
                    .size = packet->size,
                    .is_timed = packet_seconds(packet, -1) >= 0};
    if (run.start >= TICKS_FOREVER)
        return FAIL(error, "its frames last for more than a century");
    if (!last || packet->lead > 0 || !is_alike(last, &run)) {
        FrameRun *slot = ARRAY_PUSH(index->runs, index->run_count, error);
        if (!slot)
            return false;
        *slot = run;
    }
    index->count++;
    return true;
}

FrameInfo frame_index_info(const FrameIndex *index, int number) {
    int low = 0, high = index->run_count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (index->runs[middle].first <= number)
            low = middle;
        else
            high = middle - 1;
    }
    const FrameRun *run = &index->runs[low];
    Ticks time = time_in_run(run, number);
    return (FrameInfo){.index = number,
                       .picture = number,
                       .time = time,
                       .duration = time_in_run(run, number + 1) - time,
                       .input_time = time,
                       .size = run->size,
                       .is_timed = run->is_timed,
                       .has_brief_delay = run->stated_seconds >= 0,
                       .stated_delay = ticks_from_seconds(fmax(run->stated_seconds, 0))};
}

void frame_index_forget_old(FrameIndex *index) {
    enum { KEPT_RUNS = 256 };
    if (index->run_count < 2 * KEPT_RUNS)
        return;
    memmove(index->runs + 1, index->runs + index->run_count - KEPT_RUNS, KEPT_RUNS * sizeof *index->runs);
    index->run_count = 1 + KEPT_RUNS;
}

void frame_index_free(FrameIndex *index) {
    free(index->runs);
}
