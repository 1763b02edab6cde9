#include "modules/gif/palette.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "modules/gif/palette_kernel.h"

#include <libimagequant.h>
#include <stdatomic.h>
#include <string.h>

enum { SAMPLES = 1 << 15, JUDGED_SAMPLES = 1 << 12, QUANTIZER_SPEED = 6, EXACT_SLOTS = 1024 };

// A palette is kept until its error grows by this factor.
#define TOLERATED_DRIFT 1.1

// Where libimagequant is built with OpenMP, its result depends on its number of threads.
__attribute__((weak)) void omp_set_num_threads(int threads);

static size_t pixel_count(const Frame *frame) {
    return (size_t)frame->width * (size_t)frame->height;
}

static void set_color(GifPalette *palette, int index, const uint8_t rgb[3]) {
    for (int c = 0; c < 3; c++)
        palette->planes[c][index] = palette->rgb[index][c] = rgb[c];
}

typedef struct {
    uint32_t keys[EXACT_SLOTS]; // 0 is free
    uint8_t indices[EXACT_SLOTS];
} ColorSet;

static uint32_t key_of(const uint8_t *pixel) {
    return 1u << 24 | (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static size_t slot_of(const ColorSet *set, uint32_t key) {
    size_t slot = key * 2654435761u >> 22;
    while (set->keys[slot] && set->keys[slot] != key)
        slot = (slot + 1) % EXACT_SLOTS;
    return slot;
}

// False if there are too many colours.
static bool map_exactly(GifPalette *palette, const Frame *frame, uint8_t *indices) {
    ColorSet set = {0};
    const uint8_t *colors[GIF_MAX_COLORS];
    int count = 0, room = memchr(indices, 0, pixel_count(frame)) ? palette->most_colors - 1 : palette->most_colors;
    for (size_t i = 0; i < pixel_count(frame); i++) {
        const uint8_t *pixel = frame->pixels + i * (size_t)frame->channels;
        size_t slot = indices[i] ? slot_of(&set, key_of(pixel)) : 0;
        if (!indices[i] || set.keys[slot])
            continue;
        if (count == room)
            return false;
        set.keys[slot] = key_of(pixel);
        set.indices[slot] = (uint8_t)count;
        colors[count++] = pixel;
    }
    for (int i = 0; i < count; i++)
        set_color(palette, i, colors[i]);
    palette->count = count;
    palette->first_error = 0;
    for (size_t i = 0; i < pixel_count(frame); i++)
        indices[i] = indices[i] ? set.indices[slot_of(&set, key_of(frame->pixels + i * (size_t)frame->channels))]
                                : (uint8_t)count;
    return true;
}

// An even spread of the pixels to draw, at uneven steps so that it cannot fall in with a pattern in the picture.
static int take_samples(const Frame *frame, const uint8_t *drawn, liq_color *samples) {
    size_t total = 0, seen = 0, next = 0;
    for (size_t i = 0; i < pixel_count(frame); i++)
        total += drawn[i] != 0;
    size_t step = total / SAMPLES + 1;
    int count = 0;
    for (size_t i = 0; i < pixel_count(frame) && count < SAMPLES; i++) {
        if (!drawn[i] || seen++ != next)
            continue;
        const uint8_t *pixel = frame->pixels + i * (size_t)frame->channels;
        samples[count++] = (liq_color){pixel[0], pixel[1], pixel[2], 255};
        next = (size_t)count * step + random_scramble((uint64_t)count) % step;
    }
    return count;
}

static double mean_error(const GifPalette *palette, const liq_color *samples, int count) {
    int step = count / JUDGED_SAMPLES + 1;
    double total = 0;
    for (int i = 0; i < count; i += step)
        total += DISPATCH(gif_nearest)(palette, (int[]){samples[i].r, samples[i].g, samples[i].b}, -1) >> 8;
    return total / divide_up(count, step);
}

static bool quantize(GifPalette *palette, const liq_color *samples, int count, Error *error) {
    if (omp_set_num_threads)
        omp_set_num_threads(1);
    liq_attr *settings = liq_attr_create();
    if (!settings)
        return FAIL(error, "out of memory");
    liq_set_max_colors(settings, palette->most_colors - 1);
    liq_set_speed(settings, QUANTIZER_SPEED);
    liq_image *image = liq_image_create_rgba(settings, samples, 1, count, 0);
    liq_result *result = NULL;
    bool ok = image && liq_image_quantize(image, settings, &result) == LIQ_OK;
    if (ok) {
        const liq_palette *chosen = liq_get_palette(result);
        palette->count = (int)chosen->count;
        for (int i = 0; i < palette->count; i++)
            set_color(palette, i, (uint8_t[]){chosen->entries[i].r, chosen->entries[i].g, chosen->entries[i].b});
        palette->first_error = mean_error(palette, samples, count);
        memset(palette->cells, 0, sizeof palette->cells);
        liq_result_destroy(result);
    }
    if (image)
        liq_image_destroy(image);
    liq_attr_destroy(settings);
    return ok || FAIL(error, "out of memory");
}

// The nearest colour to a cell, and a partner on the cell's other side to dither with, as 1 << 16 | partner << 8 |
// nearest.
static uint32_t search_cell(const GifPalette *palette, const uint8_t *pixel) {
    int centre[3], beyond[3];
    for (int c = 0; c < 3; c++)
        centre[c] = (pixel[c] & ~3) | pixel[c] >> 6;
    int nearest = DISPATCH(gif_nearest)(palette, centre, -1) & 255;
    for (int c = 0; c < 3; c++)
        beyond[c] = 2 * centre[c] - palette->rgb[nearest][c];
    return (uint32_t)(1 << 16 | (DISPATCH(gif_nearest)(palette, beyond, nearest) & 255) << 8 | nearest);
}

// Takes the partner as often as the pixel's place on the line between the two asks, unless that would be grainy.
static uint8_t dither(const GifPalette *palette, uint32_t cell, const uint8_t *pixel, int threshold) {
    enum { GRAINY_DISTANCE_SQUARED = 48 * 48 };
    uint8_t nearest = (uint8_t)cell, partner = (uint8_t)(cell >> 8);
    int along = 0, length = 0;
    for (int c = 0; c < 3; c++) {
        int step = palette->rgb[partner][c] - palette->rgb[nearest][c];
        along += step * (pixel[c] - palette->rgb[nearest][c]);
        length += step * step;
    }
    return along * 256 > (length > GRAINY_DISTANCE_SQUARED ? 128 : threshold) * length ? partner : nearest;
}

typedef struct {
    GifPalette *palette;
    const Frame *frame;
    uint8_t *indices;
} Mapping;

static void map_band(void *context, int top, int bottom) {
    const Mapping job = *(const Mapping *)context;
    int width = job.frame->width, channels = job.frame->channels;
    for (int y = top; y < bottom; y++) {
        const uint8_t *pixel = frame_row(job.frame, y);
        uint8_t *index = job.indices + (size_t)y * (size_t)width;
        for (int x = 0; x < width; x++, pixel += channels) {
            if (!index[x]) {
                index[x] = (uint8_t)job.palette->count;
                continue;
            }
            _Atomic uint32_t *known = &job.palette->cells[pixel[0] >> 2 << 12 | pixel[1] >> 2 << 6 | pixel[2] >> 2];
            uint32_t cell = atomic_load_explicit(known, memory_order_relaxed);
            if (!cell)
                atomic_store_explicit(known, cell = search_cell(job.palette, pixel), memory_order_relaxed);
            // The R2 low-discrepancy sequence spreads thresholds evenly, with no grid to see.
            int threshold = (int)(((uint32_t)x * 3242174889u + (uint32_t)y * 2447445414u) >> 24);
            index[x] = dither(job.palette, cell, pixel, threshold);
        }
    }
}

bool gif_palette_map(GifPalette *palette, const Frame *frame, uint8_t *indices, Error *error) {
    if (map_exactly(palette, frame, indices))
        return true;
    liq_color *samples = memory_array(SAMPLES, sizeof *samples, error);
    if (!samples)
        return false;
    int count = take_samples(frame, indices, samples);
    bool serves =
        palette->first_error > 0 && mean_error(palette, samples, count) <= palette->first_error * TOLERATED_DRIFT;
    bool ok = serves || quantize(palette, samples, count, error);
    free(samples);
    if (ok)
        pool_rows(frame->height, frame->width, map_band, &(Mapping){palette, frame, indices});
    return ok;
}
