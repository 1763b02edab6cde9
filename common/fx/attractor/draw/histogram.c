#include "fx/attractor/draw/histogram.h"

#include "base/memory.h"
#include "fx/attractor/draw/plot_kernel.h"

#include <pthread.h>
#include <string.h>

enum { CARRIES = 1024, MERGE_RUN = 16, JITTERS = 1021, JITTER_STRIDE = 389 };

// Points are scattered by a Gaussian of this deviation, in cells. The logarithm of a Gaussian falls off smoothly, so a
// dense rib keeps soft edges through the tone curve; cut off at a cell's edge, it would show teeth.
static const double JITTER_DEVIATION = 0.36;

typedef struct {
    Histogram *histogram;
    Trace *trace;
    float jitters[JITTERS][2];
    pthread_mutex_t carrying;
} Drawing;

typedef struct {
    int count;
    uint32_t at[CARRIES + 2 * ORBITS];
} Carries;

// A histogram too large for the cache is cut into tiles. Points wait in a queue for each tile, and are counted when it
// is full: the tile then comes from memory once for thousands of points, and not a line for each.
enum { TILE_SHIFT = 16, TILE_CELLS = 1 << TILE_SHIFT, QUEUE_LENGTH = 1 << 16, QUEUE_AHEAD = 32, CACHE_LINE = 64 };
enum { LEAST_QUEUED_CELLS = 16 << 20 };

typedef struct {
    int count;
    uint16_t *places; // QUEUE_LENGTH for each tile
    uint32_t *ends;   // of each tile's part of `places`
} Queues;

static void carry(Drawing *drawing, Carries *carries) {
    uint32_t *highs = drawing->histogram->highs;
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
        carries->at[count] = at + 1;
        count += sum >> 8;
        if (__builtin_expect(++lows[at] == 0, 0))
            carries->at[count++] = at;
    }
    carries->count = count;
}

static void count_queue(Drawing *drawing, const Queues *queues, int tile, uint8_t *lows) {
    const uint16_t *places = queues->places + (size_t)tile * QUEUE_LENGTH, *end = queues->places + queues->ends[tile];
    uint8_t *restrict cells = lows + (size_t)tile * TILE_CELLS;
    Carries carries;
    carries.count = 0;
    for (int at = 0; end - places == QUEUE_LENGTH && tile + 1 < queues->count && at < TILE_CELLS; at += CACHE_LINE)
        __builtin_prefetch(cells + at, 1, 2);
#pragma GCC unroll 8
    for (; places < end; places++) {
        uint16_t place = *places;
        if (__builtin_expect(++cells[place] != 0, 1))
            continue;
        carries.at[carries.count++] = (uint32_t)tile * TILE_CELLS + place;
        if (carries.count == CARRIES)
            carry(drawing, &carries);
    }
    carry(drawing, &carries);
    queues->ends[tile] = (uint32_t)tile * QUEUE_LENGTH;
}

static void enqueue(Drawing *drawing, const Queues *queues, const Plot *plot, uint8_t *lows) {
    uint16_t *places = queues->places;
    uint32_t *ends = queues->ends;
#pragma GCC unroll 8
    for (int i = 0; i < ORBITS; i++) {
        uint32_t cell = (uint32_t)plot->cells[i], tile = cell >> TILE_SHIFT, at = ends[tile];
        places[at] = (uint16_t)cell;
        __builtin_prefetch(places + at + QUEUE_AHEAD, 1);
        ends[tile] = ++at;
        if (__builtin_expect(at % QUEUE_LENGTH == 0, 0))
            count_queue(drawing, queues, (int)tile, lows);
    }
}

static void draw_piece(Drawing *drawing, OrbitSet *orbit_set, const Queues *queues, uint8_t *lows) {
    const Trace *trace = drawing->trace;
    Lens lens = trace->lens;
    Plot plots[2];
    Carries carries = {0};
    int jitter = random_below(&orbit_set->random, JITTERS);
    for (int64_t step = 0; step <= trace->steps; step++) {
        Plot *next = &plots[step & 1], *plot = &plots[~step & 1];
        jitter = jitter + 1 < JITTERS ? jitter + 1 : 0;
        lens.shift[0] = trace->lens.shift[0] + drawing->jitters[jitter][0];
        lens.shift[1] = trace->lens.shift[1] + drawing->jitters[jitter][1];
        orbit_set_step(orbit_set);
        DISPATCH(plot_points)(&lens, orbit_set_before(orbit_set), orbit_set_now(orbit_set), (int)(step % ORBITS), next);
        if (step > 0 && queues->count > 0)
            enqueue(drawing, queues, plot, lows);
        else if (step > 0)
            (drawing->histogram->channels == 1 ? scatter : scatter_tinted)(lows, plot, next, &carries);
        if (carries.count >= CARRIES || step == trace->steps)
            carry(drawing, &carries);
    }
}

static size_t entries_of(const Histogram *histogram) {
    return ((size_t)histogram->size.width * (size_t)histogram->size.height + ORBITS) * (size_t)histogram->channels;
}

static bool is_queued(const Histogram *histogram) {
    return histogram->channels == 1 && entries_of(histogram) >= LEAST_QUEUED_CELLS;
}

static double worker_bytes(const Histogram *histogram) {
    double queued = is_queued(histogram) ? (double)sizeof(uint16_t) * QUEUE_LENGTH / TILE_CELLS : 0;
    return (double)entries_of(histogram) * (1 + queued);
}

static bool open_queues(Queues *queues, const Histogram *histogram, Error *error) {
    if (!is_queued(histogram))
        return true;
    size_t count = entries_of(histogram) / TILE_CELLS + 1;
    queues->places = memory_array(count * QUEUE_LENGTH + QUEUE_AHEAD, sizeof *queues->places, error);
    queues->ends = memory_array(count, sizeof *queues->ends, error);
    if (!queues->places || !queues->ends)
        return false;
    for (; queues->count < (int)count; queues->count++)
        queues->ends[queues->count] = (uint32_t)queues->count * QUEUE_LENGTH;
    return true;
}

static bool work(void *context, int worker, Error *error) {
    Drawing *drawing = context;
    uint8_t *lows = drawing->histogram->lows[worker] = memory_zeroed(entries_of(drawing->histogram), 1, error);
    Queues queues = {0};
    bool ok = lows && open_queues(&queues, drawing->histogram, error);
    OrbitSet orbit_set;
    while (ok && trace_take_piece(drawing->trace, &orbit_set))
        draw_piece(drawing, &orbit_set, &queues, lows);
    for (int tile = 0; ok && tile < queues.count; tile++)
        count_queue(drawing, &queues, tile, lows);
    free(queues.places);
    free(queues.ends);
    return ok;
}

// A sunflower's spiral with Rayleigh's radii, taken in strides so that any run of it is spread well.
static void lay_jitters(Drawing *drawing) {
    const double golden_angle = TAU * (3 - sqrt(5)) / 2;
    for (int i = 0; i < JITTERS; i++) {
        double radius = JITTER_DEVIATION * sqrt(-2 * log((i + 0.5) / JITTERS));
        float *jitter = drawing->jitters[i * JITTER_STRIDE % JITTERS];
        jitter[0] = (float)(radius * cos(i * golden_angle));
        jitter[1] = (float)(radius * sin(i * golden_angle));
    }
}

bool histogram_draw(Histogram *histogram, Trace *trace, Error *error) {
    *histogram = (Histogram){trace->lens.size, trace->lens.color_by == COLOR_BY_DENSITY ? 1 : 2};
    Drawing drawing = {histogram, trace, .carrying = PTHREAD_MUTEX_INITIALIZER};
    lay_jitters(&drawing);
    histogram->workers = trace_workers(trace, worker_bytes(histogram));
    histogram->highs = memory_zeroed(entries_of(histogram), sizeof *histogram->highs, error);
    return histogram->highs && pool_try(histogram->workers, work, &drawing, error);
}

void histogram_free(Histogram *histogram) {
    for (int i = 0; i < histogram->workers; i++)
        free(histogram->lows[i]);
    free(histogram->highs);
    *histogram = (Histogram){0};
}

// It reads and writes whole runs, for which memory_array's blocks have room.
void histogram_row(const Histogram *histogram, int y, float *totals) {
    size_t length = (size_t)histogram->size.width * (size_t)histogram->channels, first = length * (size_t)y;
    for (size_t at = 0; at < length; at += MERGE_RUN) {
        int32_t sums[MERGE_RUN] = {0};
        float run[MERGE_RUN];
        for (int worker = 0; worker < histogram->workers; worker++)
            for (int i = 0; i < MERGE_RUN; i++)
                sums[i] += histogram->lows[worker][first + at + i];
        // The split between the two parts depends on the threads, so they are joined before anything is rounded.
        for (int i = 0; i < MERGE_RUN; i++) {
            uint32_t high = histogram->highs[first + at + i] + (uint32_t)(sums[i] >> 8);
            run[i] = (float)high * 256 + (float)(sums[i] & 255);
        }
        memcpy(totals + at, run, sizeof run);
    }
}
