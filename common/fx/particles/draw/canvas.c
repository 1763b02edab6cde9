#include "fx/particles/draw/canvas.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/draw/sprite_kernel.h"
#include "fx/particles/draw/streak_kernel.h"
#include "fx/particles/scenes/scene.h"

#include <string.h>

enum { SPARE_STARTS = 2, CACHE_LINE = 64, PREFETCH_BYTES = 2048 };

bool particles_canvas_open(Canvas *canvas, const World *world, Error *error) {
    Size size = world->size;
    canvas->world = world;
    canvas->bands = divide_up(size.height, CANVAS_BAND_ROWS);
    for (int i = 0; i < CANVAS_TRAYS; i++) {
        canvas->trays[i].starts = memory_array((size_t)canvas->bands + SPARE_STARTS, sizeof(int), error);
        if (!canvas->trays[i].starts)
            return false;
    }
    if (world->settings->blend == LIGHT_DIFFERENCE && !light_open(&canvas->layer, size, error))
        return false;
    return light_open(&canvas->light, size, error);
}

void particles_canvas_close(Canvas *canvas) {
    for (int i = 0; i < CANVAS_TRAYS; i++) {
        buffer_free(&canvas->trays[i].marks);
        free(canvas->trays[i].starts);
    }
    light_close(&canvas->light);
    light_close(&canvas->layer);
}

// Turns each band's count, two places on, into where the band starts, one place on.
static bool make_room(Tray *tray, int bands, size_t size, Error *error) {
    for (int band = 2; band < bands + 2; band++)
        tray->starts[band] += tray->starts[band - 1];
    return buffer_reserve(&tray->marks, (size_t)tray->starts[bands + 1] * size + 1, error);
}

// A counting sort, which keeps the order.
static bool sort_sprites(Tray *tray, int bands, const Sprite *sprites, const BandSpan *spans, int count, Error *error) {
    for (int i = 0; i < count; i++)
        for (int band = spans[i].first; band <= spans[i].last; band++)
            tray->starts[band + 2]++;
    if (!make_room(tray, bands, sizeof *sprites, error))
        return false;
    for (int i = 0; i < count; i++)
        for (int band = spans[i].first; band <= spans[i].last; band++)
            ((Sprite *)tray->marks.data)[tray->starts[band + 1]++] = sprites[i];
    return true;
}

// The same for light that adds in any order. Whether a streak is seen, and whether it touches a second band, cannot be
// predicted, so both kinds are first listed without a branch.
static bool sort_streaks(Tray *tray, int bands, const Streak *streaks, const BandSpan *spans, int count, Error *error) {
    uint16_t seen[PARTICLE_CHUNK], tall[PARTICLE_CHUNK];
    int *starts = tray->starts, seen_count = 0, tall_count = 0;
    for (int i = 0; i < count; i++) {
        if (sizeof *streaks * (size_t)i < tray->marks.capacity)
            __builtin_prefetch((Streak *)tray->marks.data + i, 1);
        seen[seen_count] = tall[tall_count] = (uint16_t)i;
        seen_count += spans[i].last >= spans[i].first;
        tall_count += spans[i].last > spans[i].first;
    }
    for (int i = 0; i < seen_count; i++)
        starts[spans[seen[i]].first + 2]++;
    for (int i = 0; i < tall_count; i++)
        for (int band = spans[tall[i]].first + 1; band <= spans[tall[i]].last; band++)
            starts[band + 2]++;
    if (!make_room(tray, bands, sizeof *streaks, error))
        return false;
    Streak *sorted = (Streak *)tray->marks.data;
    for (int i = 0; i < seen_count; i++)
        sorted[starts[spans[seen[i]].first + 1]++] = streaks[seen[i]];
    for (int i = 0; i < tall_count; i++)
        for (int band = spans[tall[i]].first + 1; band <= spans[tall[i]].last; band++)
            sorted[starts[band + 1]++] = streaks[tall[i]];
    return true;
}

bool particles_canvas_fill(Canvas *canvas, int tray, const void *marks, const BandSpan *spans, int count,
                           Error *error) {
    memset(canvas->trays[tray].starts, 0, ((size_t)canvas->bands + SPARE_STARTS) * sizeof(int));
    return canvas->has_streaks ? sort_streaks(&canvas->trays[tray], canvas->bands, marks, spans, count, error)
                               : sort_sprites(&canvas->trays[tray], canvas->bands, marks, spans, count, error);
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
    if (canvas->blend == LIGHT_DIFFERENCE && canvas->filled > 0)
        DISPATCH(particles_merge_layer)(canvas, top, bottom);
    if (flush->last)
        light_measure(&canvas->light, top, bottom);
    if (flush->last && canvas->world->scene->finish_rows)
        canvas->world->scene->finish_rows(canvas->world, &canvas->light, top, bottom);
}

void particles_canvas_flush(Canvas *canvas, bool last) {
    pool_for(canvas->bands, draw_band, &(Flush){canvas, last});
    canvas->filled = 0;
    canvas->keep = 1;
}
