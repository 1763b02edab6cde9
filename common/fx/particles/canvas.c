#include "fx/particles/canvas.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/sprite_kernel.h"
#include "fx/particles/streak_kernel.h"

#include <string.h>

enum { SPARE_STARTS = 4, CACHE_LINE = 64, PREFETCH_BYTES = 1024 };

bool particles_canvas_open(Canvas *canvas, Size size, Error *error) {
    canvas->bands = divide_up(size.height, CANVAS_BAND_ROWS);
    for (int i = 0; i < CANVAS_TRAYS; i++)
        if (!(canvas->trays[i].starts = memory_array((size_t)canvas->bands + SPARE_STARTS, sizeof(int), error)))
            return false;
    return light_open(&canvas->light, size, error);
}

void particles_canvas_close(Canvas *canvas) {
    for (int i = 0; i < CANVAS_TRAYS; i++) {
        buffer_free(&canvas->trays[i].marks);
        free(canvas->trays[i].starts);
    }
    light_close(&canvas->light);
}

// A counting sort, inlined so that the size is a constant. Whether a mark touches a first and a second band cannot be
// predicted, so it is copied either way, to a spare place if it does not.
static inline __attribute__((always_inline)) bool sort_marks(Tray *tray, int bands, const char *marks, size_t size,
                                                             const BandSpan *spans, int count, Error *error) {
    int *starts = tray->starts;
    memset(starts, 0, ((size_t)bands + SPARE_STARTS) * sizeof *starts);
    for (int i = 0; i < count; i++) {
        int first = spans[i].first, last = spans[i].last;
        if (size * (size_t)i < tray->marks.capacity)
            __builtin_prefetch(tray->marks.data + size * (size_t)i, 1);
        starts[first + 2] += last >= first, starts[first + 3] += last > first;
        for (int band = first + 2; band <= last; band++)
            starts[band + 2]++;
    }
    for (int band = 2; band < bands + 2; band++)
        starts[band] += starts[band - 1];
    int spare = starts[bands + 1];
    if (!buffer_reserve(&tray->marks, (size_t)(spare + 1) * size, error))
        return false;
    uint8_t *sorted = tray->marks.data;
    for (int i = 0; i < count; i++, marks += size) {
        int first = spans[i].first, last = spans[i].last;
        for (int band = first; band < first + 2; band++) {
            int touches = band <= last, at = starts[band + 1];
            memcpy(sorted + size * (size_t)(spare + ((at - spare) & -touches)), marks, size);
            starts[band + 1] = at + touches;
        }
        for (int band = first + 2; band <= last; band++)
            memcpy(sorted + size * (size_t)starts[band + 1]++, marks, size);
    }
    return true;
}

bool particles_canvas_fill(Canvas *canvas, int tray, const void *marks, const BandSpan *spans, int count,
                           Error *error) {
    return canvas->has_streaks
               ? sort_marks(&canvas->trays[tray], canvas->bands, marks, sizeof(Streak), spans, count, error)
               : sort_marks(&canvas->trays[tray], canvas->bands, marks, sizeof(Sprite), spans, count, error);
}

typedef struct {
    const Canvas *canvas;
    bool last;
} Flush;

// Inlined, because a compiler drops the call of a function that only prefetches.
static inline __attribute__((always_inline)) void prefetch_marks(const Canvas *canvas, const Tray *tray, int band) {
    size_t size = canvas->has_streaks ? sizeof(Streak) : sizeof(Sprite), from = size * (size_t)tray->starts[band];
    for (size_t at = from; at < size * (size_t)tray->starts[band + 1] && at < from + PREFETCH_BYTES; at += CACHE_LINE)
        __builtin_prefetch(tray->marks.data + at);
}

static void draw_band(void *context, int band) {
    const Flush *flush = context;
    const Canvas *canvas = flush->canvas;
    int top = band * CANVAS_BAND_ROWS, bottom = min_int(top + CANVAS_BAND_ROWS, canvas->light.size.height);
    light_fade(&canvas->light, top, bottom, canvas->keep);
    for (const Tray *tray = canvas->trays; tray < canvas->trays + canvas->filled; tray++) {
        int from = tray->starts[band], count = tray->starts[band + 1] - from;
        if (tray + 1 < canvas->trays + canvas->filled)
            prefetch_marks(canvas, tray + 1, band);
        if (canvas->has_streaks)
            DISPATCH(particles_draw_streaks)(canvas, (const Streak *)tray->marks.data + from, count, top, bottom);
        else
            DISPATCH(particles_draw_sprites)(canvas, (const Sprite *)tray->marks.data + from, count, top, bottom);
    }
    if (flush->last)
        light_measure(&canvas->light, top, bottom);
}

void particles_canvas_flush(Canvas *canvas, bool last) {
    pool_for(canvas->bands, draw_band, &(Flush){canvas, last});
    canvas->filled = 0, canvas->keep = 1;
}
