#include "fx/attractor/tally.h"

#include "base/memory.h"
#include "fx/attractor/plot_kernel.h"
#include "fx/attractor/swarm.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { PIECE_STEPS = 1 << 15, LEAST_PIECES = 4, CARRIES = 1024, MERGE_RUN = 16 };
static const double LOWS_BUDGET_BYTES = 1e9;

typedef struct {
    Tally *tally;
    System system;
    const Survey *survey;
    Lens lens;
    TallyProgress *progress;
    int pieces;
    int64_t steps; // in each
    Family slowed; // of a thread
    atomic_int next, done;
    pthread_mutex_t carrying;
} Drawing;

typedef struct {
    int count;
    uint32_t at[CARRIES + 2 * ORBITS];
} Carries;

static void carry(Drawing *drawing, Carries *carries) {
    uint32_t *highs = drawing->tally->highs;
    pthread_mutex_lock(&drawing->carrying);
    for (int i = 0; i < carries->count; i++)
        highs[carries->at[i]]++;
    pthread_mutex_unlock(&drawing->carrying);
    carries->count = 0;
}

// Both scatters fetch the cells of the next plot while they count this one's.
static void scatter(uint8_t *restrict lows, const Plot *restrict plot, const Plot *restrict next,
                    Carries *restrict carries) {
#pragma GCC unroll 8
    for (int i = 0; i < ORBITS; i++) {
        uint32_t at = (uint32_t)plot->cells[i];
        __builtin_prefetch(lows + next->cells[i]);
        if (__builtin_expect(++lows[at] == 0, 0))
            carries->at[carries->count++] = at;
    }
}

static void scatter_tinted(uint8_t *restrict lows, const Plot *restrict plot, const Plot *restrict next,
                           Carries *restrict carries) {
    int count = carries->count;
#pragma GCC unroll 4
    for (int i = 0; i < ORBITS; i++) {
        uint32_t at = 2 * (uint32_t)plot->cells[i];
        __builtin_prefetch(lows + 2 * next->cells[i]);
        int sum = lows[at + 1] + plot->tints[i];
        lows[at + 1] = (uint8_t)sum;
        carries->at[count] = at + 1, count += sum >> 8;
        if (__builtin_expect(++lows[at] == 0, 0))
            carries->at[count++] = at;
    }
    carries->count = count;
}

static void draw_piece(Drawing *drawing, int piece, uint8_t *lows) {
    Swarm swarm;
    Plot plots[2];
    Carries carries = {0};
    if (system_is_thread(&drawing->system))
        swarm_start_on_samples(&swarm, &drawing->system, drawing->survey, piece * ORBITS);
    else
        swarm_start(&swarm, &drawing->system, drawing->survey, (uint64_t)piece);
    for (int64_t step = 0; step <= drawing->steps; step++) {
        Plot *next = &plots[step & 1], *plot = &plots[~step & 1];
        swarm_step(&swarm);
        DISPATCH(plot_points)(&drawing->lens, swarm_before(&swarm), swarm_now(&swarm), (int)(step % ORBITS), next);
        if (step > 0)
            (drawing->tally->channels == 1 ? scatter : scatter_tinted)(lows, plot, next, &carries);
        if (carries.count >= CARRIES || step == drawing->steps)
            carry(drawing, &carries);
    }
}

static size_t entries_of(const Tally *tally) {
    return ((size_t)tally->size.width * (size_t)tally->size.height + ORBITS) * (size_t)tally->channels;
}

static bool work(void *context, int worker, Error *error) {
    Drawing *drawing = context;
    uint8_t *lows = drawing->tally->lows[worker] = memory_zeroed(entries_of(drawing->tally), 1, error);
    for (int piece; lows && (piece = drawing->next++) < drawing->pieces;) {
        draw_piece(drawing, piece, lows);
        if (drawing->progress)
            drawing->progress(++drawing->done, drawing->pieces, "batches of points");
    }
    return lows;
}

// More orbits would blur a thread into a smooth sheet. More points go into shorter steps along the surveyed one.
static void follow_thread(Drawing *drawing, double points) {
    double stretch = round((double)drawing->survey->steps / drawing->survey->count);
    drawing->pieces = drawing->survey->count / ORBITS;
    drawing->steps = (int64_t)fmax(ceil(points / drawing->survey->count), stretch);
    double slowing = stretch / (double)drawing->steps;
    drawing->slowed = *drawing->system.family;
    drawing->slowed.time_step *= slowing, drawing->system.family = &drawing->slowed;
    if (drawing->lens.color_by == COLOR_BY_SPEED)
        drawing->lens.color_low *= (float)slowing, drawing->lens.color_scale /= (float)slowing;
}

bool tally_draw(Tally *tally, const System *system, const Survey *survey, const Lens *lens, double points,
                TallyProgress *progress, Error *error) {
    *tally = (Tally){lens->size, lens->color_by == COLOR_BY_DENSITY ? 1 : 2};
    Drawing drawing = {tally, *system, survey, *lens, progress, .carrying = PTHREAD_MUTEX_INITIALIZER};
    drawing.pieces = system_is_one_orbit(system) ? 1 : (int)fmax(ceil(points / ORBITS / PIECE_STEPS), LEAST_PIECES);
    drawing.steps = (int64_t)ceil(points / ORBITS / drawing.pieces);
    if (system_is_thread(system))
        follow_thread(&drawing, points);
    tally->workers =
        (int)clamp(LOWS_BUDGET_BYTES / (double)entries_of(tally), 1, min_int(pool_threads(), drawing.pieces));
    tally->highs = memory_zeroed(entries_of(tally), sizeof *tally->highs, error);
    return tally->highs && pool_try(tally->workers, work, &drawing, error);
}

void tally_free(Tally *tally) {
    for (int i = 0; i < tally->workers; i++)
        free(tally->lows[i]);
    free(tally->highs);
    *tally = (Tally){0};
}

// It reads and writes whole runs, for which memory_array's blocks have room.
void tally_row(const Tally *tally, int y, float *totals) {
    size_t length = (size_t)tally->size.width * (size_t)tally->channels, first = length * (size_t)y;
    for (size_t at = 0; at < length; at += MERGE_RUN) {
        int32_t sums[MERGE_RUN] = {0};
        float run[MERGE_RUN];
        for (int worker = 0; worker < tally->workers; worker++)
            for (int i = 0; i < MERGE_RUN; i++)
                sums[i] += tally->lows[worker][first + at + i];
        // The split between the two parts depends on the threads, so they are joined before anything is rounded.
        for (int i = 0; i < MERGE_RUN; i++) {
            uint32_t high = tally->highs[first + at + i] + (uint32_t)(sums[i] >> 8);
            run[i] = (float)high * 256 + (float)(sums[i] & 255);
        }
        memcpy(totals + at, run, sizeof run);
    }
}
