#include "fx/lpcsay/encode/pitch.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/lpcsay/encode/match_kernel.h"

#include <string.h>

enum {
    MIN_LAG = 14,
    MAX_LAG = MAX_PERIOD + 2,
    WINDOW = 160,
    SPAN = WINDOW + MAX_LAG + 3,
    STATES = 6,
    HOPS_A_TASK = 256
};

// Costs along the path, against 1 for a moment with no correlation at all.
#define UNVOICED_COST 0.55f
#define LONG_LAG_COST 0.2f // at MAX_LAG; it settles ties with multiples of the period
#define OCTAVE_JUMP_COST 0.7f
#define VOICING_CHANGE_COST 0.2f
#define HISS_COST 1.0f  // of voicing a moment whose power is all above the low band
#define FAINT_COST 0.3f // of voicing a moment far below the loud ones
#define HISS_SHARE 0.3f // hiss starts where the low band has less than this share of the power
#define FAINT_SHARE 1e-3

// State 0 is unvoiced; the others are the best peaks.
typedef struct {
    float period[STATES], cost[STATES];
    uint8_t came_from[STATES];
} Moment;

typedef struct {
    const float *samples;
    int count;
    double loud;
    Moment *moments;
} Tracker;

static void offer(Moment *moment, float period, float cost) {
    int worst = 1;
    for (int i = 2; i < STATES; i++)
        if (moment->cost[i] > moment->cost[worst])
            worst = i;
    if (cost < moment->cost[worst]) {
        moment->period[worst] = period;
        moment->cost[worst] = cost;
    }
}

// Keeps what is below about 1 kHz, less its mean, and returns the cost of calling it voiced that its level alone gives.
static float low_band(const float *samples, double loud, float low[SPAN], double sums[SPAN + 1]) {
    float mean = 0;
    for (int i = 0; i < SPAN; i++) {
        const float *x = samples + i - SPAN / 2;
        low[i] = (x[-3] + x[3] + 3 * (x[-2] + x[2]) + 5 * (x[-1] + x[1]) + 6 * x[0]) / 24;
        mean += low[i] / SPAN;
    }
    sums[0] = 0;
    for (int i = 0; i < SPAN; i++) {
        low[i] -= mean;
        sums[i + 1] = sums[i] + (double)low[i] * low[i];
    }
    double all = 1e-30, kept = sums[(SPAN + WINDOW) / 2] - sums[(SPAN - WINDOW) / 2];
    for (int i = -WINDOW / 2; i < WINDOW / 2; i++)
        all += (double)samples[i] * samples[i];
    return (float)(HISS_COST * clamp(1 - kept / all / HISS_SHARE, 0, 1) +
                   FAINT_COST * clamp(1 - kept / WINDOW / loud / FAINT_SHARE, 0, 1));
}

static void find_peaks(const float *samples, double loud, Moment *moment) {
    float low[SPAN], match[MAX_LAG + 1];
    double sums[SPAN + 1];
    float handicap = low_band(samples, loud, low, sums);
    int start = (SPAN - WINDOW) / 2;
    DISPATCH(match_lags)(low + start, WINDOW, MIN_LAG, MAX_LAG, match);
    for (int lag = MIN_LAG; lag <= MAX_LAG; lag++) {
        const double *early = sums + start - lag / 2, *late = early + lag;
        match[lag] = (float)(match[lag] /
                             sqrt((early[WINDOW] - early[0]) * (late[WINDOW] - late[0]) + 1e-12 * loud * loud + 1e-60));
    }
    for (int i = 0; i < STATES; i++) {
        moment->period[i] = i ? MAX_LAG : 0;
        moment->cost[i] = i ? 100 : UNVOICED_COST;
    }
    for (int lag = MIN_LAG + 1; lag < MAX_LAG; lag++) {
        float before = match[lag - 1], at = match[lag], after = match[lag + 1];
        if (at <= 0 || at <= before || at < after)
            continue;
        float shift = (after - before) / (2 * ((at - before) + (at - after))), peak = at + (after - before) * shift / 4;
        offer(moment, (float)lag + shift, 1 - peak * (1 - LONG_LAG_COST * (float)lag / MAX_LAG) + handicap);
    }
}

static void find_peaks_task(void *context, int index) {
    const Tracker *tracker = context;
    for (int i = index * HOPS_A_TASK; i < min_int((index + 1) * HOPS_A_TASK, tracker->count); i++)
        find_peaks(tracker->samples + (size_t)i * PITCH_HOP, tracker->loud, &tracker->moments[i]);
}

// Adds the cheapest way in to each state's cost, and returns the best state.
static int extend_paths(const Moment *before, int best_before, Moment *now) {
    int best = 0;
    for (int to = 0; to < STATES; to++) {
        float least = INFINITY;
        for (int from = 0; from < STATES; from++) {
            float step = from && to   ? OCTAVE_JUMP_COST * fabsf(log2f(now->period[to] / before->period[from]))
                         : from || to ? VOICING_CHANGE_COST
                                      : 0;
            float cost = before->cost[from] - before->cost[best_before] + step;
            if (cost < least) {
                least = cost;
                now->came_from[to] = (uint8_t)from;
            }
        }
        now->cost[to] += least;
        best = now->cost[to] < now->cost[best] ? to : best;
    }
    return best;
}

bool pitch_track(const float *samples, int count, double loud, float *periods, Error *error) {
    Moment *moments = memory_zeroed((size_t)count, sizeof *moments, error);
    if (!moments)
        return false;
    pool_for(divide_up(count, HOPS_A_TASK), find_peaks_task, &(Tracker){samples, count, loud, moments});
    int state = 0;
    for (int i = 1; i < count; i++)
        state = extend_paths(&moments[i - 1], state, &moments[i]);
    for (int i = count - 1; i >= 0; state = moments[i--].came_from[state])
        periods[i] = moments[i].period[state];
    free(moments);
    return true;
}
