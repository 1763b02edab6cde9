#include "fx/attractor/draw/height_map.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/attractor/draw/height_map_kernel.h"
#include "fx/attractor/draw/specks.h"

#include <string.h>

enum { LAMP_STRIDE = 4 };            // the lamp's map takes one step in this many
static const float LAMP_REACH = 100; // scene units before and behind the middle that it has room for
static const float LAMP_CELLS_PER_UNIT = 3.5f, MOST_LAMP_SIDE = 2048;
static const float LEAST_RADIUS = 1, MOST_RADIUS = 24; // cells
static const float STEEPEST = 8;                       // cells of height in one across, past which a point stands alone
static const float MOST_LIFT = 100;                    // scene units; it keeps a lifted empty cell empty

typedef struct {
    HeightMaps *heights;
    Trace *trace;
    uint32_t *eyes[POOL_MAX_THREADS], *lamps[POOL_MAX_THREADS]; // each thread's own
} HeightMapJob;

static size_t cell_count(const HeightMap *map) {
    return (size_t)map->size.width * (size_t)map->size.height + ORBITS;
}

static void keep_nearest(uint32_t *restrict map, const int32_t *cells, const uint32_t *values,
                         const int32_t *next_cells) {
#pragma GCC unroll 8
    for (int i = 0; i < ORBITS; i++) {
        __builtin_prefetch(map + next_cells[i]);
        uint32_t held = map[cells[i]];
        map[cells[i]] = held > values[i] ? held : values[i];
    }
}

static bool draw_pieces(void *context, int worker, Error *error) {
    HeightMapJob *job = context;
    uint32_t *eye = job->eyes[worker] = memory_zeroed(cell_count(&job->heights->eye), sizeof *eye, error);
    uint32_t *lamp = job->lamps[worker] = memory_zeroed(cell_count(&job->heights->lamp), sizeof *lamp, error);
    if (!eye || !lamp)
        return false;
    OrbitSet orbit_set;
    HeightMapPlot plots[2];
    while (trace_take_piece(job->trace, &orbit_set))
        for (int64_t step = 0; step <= job->trace->steps; step++) {
            HeightMapPlot *next = &plots[step & 1], *plot = &plots[~step & 1];
            orbit_set_step(&orbit_set);
            DISPATCH(height_map_plot)(job->heights, &job->trace->lens, orbit_set_before(&orbit_set),
                                      orbit_set_now(&orbit_set), next);
            if (step > 0)
                keep_nearest(eye, plot->eye_cells, plot->values, next->eye_cells);
            if (step % LAMP_STRIDE == 1)
                keep_nearest(lamp, plot->lamp_cells, plot->values, plot->lamp_cells);
        }
    return true;
}

typedef struct {
    const HeightMap *map;
    uint32_t *const *parts;
    int part_count;
    uint32_t *cleaned;
} Dilation;

static uint32_t lift_of(const HeightMap *map, float cells) {
    return (uint32_t)(fminf(cells / map->cells_per_unit, MOST_LIFT) * HEIGHT_MAP_STEPS) << HEIGHT_MAP_TINT_BITS;
}

static void merge_rows(void *context, int top, int bottom) {
    const Dilation *job = context;
    size_t width = (size_t)job->map->size.width, first = width * (size_t)top;
    for (int i = 1; i < job->part_count; i++)
        DISPATCH(height_map_raise)(job->parts[0] + first, job->parts[i] + first, width * (size_t)(bottom - top), 0);
}

static void clean_rows(void *context, int top, int bottom) {
    const Dilation *job = context;
    Size size = job->map->size;
    for (int y = top; y < bottom; y++) {
        size_t first = (size_t)size.width * (size_t)y;
        memset(job->cleaned + first, 0, (size_t)size.width * sizeof *job->cleaned);
        if (y > 0 && y < size.height - 1)
            DISPATCH(height_map_drop_strays)(job->cleaned + first, job->parts[0] + first, size.width,
                                             lift_of(job->map, STEEPEST));
    }
}

// Raises a row by the slices, `down` rows from their middles, of the balls in another.
static void add_slices(const HeightMap *map, uint32_t *to, const uint32_t *from, int down) {
    int left = 0, right = map->size.width, reach = (int)map->radius;
    while (left < right && from[left] == 0)
        left++;
    while (left < right && from[right - 1] == 0)
        right--;
    for (int across = -reach; across <= reach; across++) {
        float square = map->radius * map->radius - (float)(across * across + down * down);
        int first = max_int(left, -across), end = min_int(right, map->size.width - across);
        if (square >= 0 && first < end)
            DISPATCH(height_map_raise)(to + first + across, from + first, (size_t)(end - first),
                                       lift_of(map, sqrtf(square)));
    }
}

static void swell_rows(void *context, int top, int bottom) {
    const Dilation *job = context;
    const HeightMap *map = job->map;
    size_t width = (size_t)map->size.width;
    int reach = (int)map->radius;
    for (int y = top; y < bottom; y++) {
        uint32_t *row = map->cells + width * (size_t)y;
        memset(row, 0, width * sizeof *row);
        for (int from = max_int(y - reach, 0); from <= min_int(y + reach, map->size.height - 1); from++)
            add_slices(map, row, job->cleaned + width * (size_t)from, from - y);
    }
}

// Takes over the first of the threads' parts.
static bool finish_map(HeightMap *map, uint32_t **parts, int count, bool has_sheets, Error *error) {
    uint32_t *spare = count > 1 ? NULL : memory_array(cell_count(map), sizeof *spare, error);
    Dilation job = {map, parts, count, count > 1 ? parts[1] : spare};
    if (!job.cleaned)
        return false;
    map->cells = parts[0];
    pool_rows(map->size.height, map->size.width, merge_rows, &job);
    pool_rows(map->size.height, map->size.width, clean_rows, &job);
    pool_rows(map->size.height, map->size.width, swell_rows, &job);
    if (has_sheets)
        specks_mend(map->cells, map->size, map->cells_per_unit, lift_of(map, STEEPEST), (int32_t *)job.cleaned);
    parts[0] = NULL;
    free(spare);
    return true;
}

static HeightMap lay_map(Size size, float cells_per_unit, double thickness) {
    return (HeightMap){size, NULL, clampf((float)thickness / 2 * cells_per_unit, LEAST_RADIUS, MOST_RADIUS),
                       cells_per_unit};
}

static HeightMaps lay_maps(const Lens *lens, double thickness) {
    float reach = LAMP_REACH * lens->cells_per_unit;
    HeightMaps heights = {lay_map(lens->size, lens->cells_per_unit, thickness),
                          .lamp_shift = {HEIGHT_MAP_LAMP_X * reach, HEIGHT_MAP_LAMP_Y * reach}};
    float width = (float)lens->size.width + 2 * heights.lamp_shift[0];
    float height = (float)lens->size.height + 2 * heights.lamp_shift[1];
    float scale = fminf(fminf(LAMP_CELLS_PER_UNIT / lens->cells_per_unit, 0.5f), MOST_LAMP_SIDE / fmaxf(width, height));
    heights.lamp =
        lay_map((Size){(int)(width * scale) + 2, (int)(height * scale) + 2}, lens->cells_per_unit * scale, thickness);
    heights.lamp_scale = scale;
    return heights;
}

bool height_map_draw(HeightMaps *heights, Trace *trace, double thickness, Error *error) {
    *heights = lay_maps(&trace->lens, thickness);
    HeightMapJob job = {heights, trace};
    int workers =
        trace_workers(trace, (double)(cell_count(&heights->eye) + cell_count(&heights->lamp)) * sizeof(uint32_t));
    bool has_sheets = !system_is_thread(&trace->system);
    bool ok = pool_try(workers, draw_pieces, &job, error) &&
              finish_map(&heights->eye, job.eyes, workers, has_sheets, error) &&
              finish_map(&heights->lamp, job.lamps, workers, has_sheets, error);
    for (int i = 0; i < workers; i++) {
        free(job.eyes[i]);
        free(job.lamps[i]);
    }
    return ok;
}

void height_map_free(HeightMaps *heights) {
    free(heights->eye.cells);
    free(heights->lamp.cells);
}
