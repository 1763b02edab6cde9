#include "image/matte.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/text.h"
#include "image/blur.h"
#include "image/resample.h"

#include <stdatomic.h>
#include <string.h>
#include <strings.h>

const char *const matte_names[] = {"bright", "dark", "ellipse", NULL};

static const double DARK_BELOW = 96, BRIGHT_ABOVE = 160;

// Distances in Oklab, where lightness counts less, so that a key takes in its own shadows.
static const double KEY_NEAR = 0.07, KEY_FAR = 0.14, KEY_LIGHTNESS_WEIGHT = 0.4;
enum { KEY_CELLS = 1 << 18 };

bool matte_parse(const char *text, MatteRule *rule) {
    int named = text_find_name(matte_names, text);
    rule->kind = named < 0 ? MATTE_PICTURE : (MatteKind)named;
    if (strncasecmp(text, "key:", strlen("key:")) != 0)
        return true;
    rule->kind = MATTE_KEY;
    return color_parse(text + strlen("key:"), &rule->key);
}

typedef struct {
    const MatteRule *rule;
    const Frame *source;
    Size size;
    uint8_t *levels;
    bool is_cut_out;
    Oklab key;
    _Atomic uint16_t *key_cells; // a level plus 1, for 6 bits of each channel; 0 until it is needed
} MatteJob;

// A picture with transparency is a cut-out, unless it is grey with some white: then it is a painted matte.
static bool is_cut_out(const Frame *picture) {
    bool has_clear = false, has_white = false, has_color = false;
    for (const uint8_t *pixel = picture->pixels;
         picture->channels == 4 && pixel < picture->pixels + frame_bytes(picture); pixel += 4) {
        has_clear |= pixel[3] < 255;
        has_white |= pixel[3] > 0 && pixel[1] > 240;
        has_color |= pixel[3] > 0 && abs(pixel[0] - pixel[1]) + abs(pixel[2] - pixel[1]) > 16;
    }
    return has_clear && (has_color || !has_white);
}

static uint8_t key_level(const MatteJob *job, Color color) {
    _Atomic uint16_t *cell = &job->key_cells[color.r >> 2 << 12 | color.g >> 2 << 6 | color.b >> 2];
    uint16_t known = atomic_load_explicit(cell, memory_order_relaxed);
    if (!known) {
        Oklab lab = color_to_oklab(
            (Color){(color.r & ~3) | color.r >> 6, (color.g & ~3) | color.g >> 6, (color.b & ~3) | color.b >> 6, 255});
        lab.l = (float)lerp(job->key.l, lab.l, KEY_LIGHTNESS_WEIGHT);
        double distance = sqrtf(oklab_distance_squared(lab, job->key));
        known = (uint16_t)(1 + lround(255 * smoothstep((KEY_FAR - distance) / (KEY_FAR - KEY_NEAR))));
        atomic_store_explicit(cell, known, memory_order_relaxed);
    }
    return (uint8_t)(known - 1);
}

// The edge is one pixel soft.
static uint8_t ellipse_level(Size size, int x, int y) {
    double across = (2 * x + 1.0) / size.width - 1;
    double down = (2 * y + 1.0) / size.height - 1;
    return to_byte((float)(255 * ((1 - sqrt(across * across + down * down)) * min_int(size.width, size.height) / 2)));
}

static uint8_t level_at(const MatteJob *job, int x, int y) {
    if (job->rule->kind == MATTE_ELLIPSE)
        return ellipse_level(job->size, x, y);
    Color color = frame_get(job->source, x, y);
    if (job->rule->kind == MATTE_KEY)
        return key_level(job, color);
    if (job->rule->kind == MATTE_PICTURE)
        return job->is_cut_out ? color.a : to_byte(color_luma(color) * (float)color.a / 255);
    uint8_t brightness =
        to_byte((float)(255 * smoothstep((color_luma(color) - DARK_BELOW) / (BRIGHT_ABOVE - DARK_BELOW))));
    return job->rule->kind == MATTE_BRIGHT ? brightness : 255 - brightness;
}

static void fill_rows(void *context, int top, int bottom) {
    const MatteJob *job = context;
    uint8_t *to = job->levels + (size_t)top * (size_t)job->size.width;
    uint8_t flip = job->rule->inverts ? 255 : 0;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < job->size.width; x++)
            *to++ = level_at(job, x, y) ^ flip;
}

// The blur counts what lies beyond the edges as black, so it is divided by the blur of a white plane.
static bool feather(uint8_t *levels, Size size, double sigma, Error *error) {
    size_t count = (size_t)size_area(size);
    float *blurred = memory_array(count, sizeof(float), error);
    float *white = memory_array(count, sizeof(float), error);
    bool ok = blurred && white;
    for (size_t i = 0; ok && i < count; i++) {
        blurred[i] = levels[i];
        white[i] = 1;
    }
    ok = ok && blur_plane(blurred, size.width, size.height, sigma, error) &&
         blur_plane(white, size.width, size.height, sigma, error);
    for (size_t i = 0; ok && i < count; i++)
        levels[i] = to_byte(blurred[i] / white[i]);
    free(blurred);
    free(white);
    return ok;
}

bool matte_make(Buffer *matte, const MatteRule *rule, const Frame *source, Size size, Error *error) {
    matte->size = 0;
    if (!buffer_reserve(matte, (size_t)size_area(size), error))
        return false;
    MatteJob job = {
        rule, source, size, matte->data, rule->kind == MATTE_PICTURE && is_cut_out(source), color_to_oklab(rule->key)};
    if (rule->kind == MATTE_KEY) {
        job.key_cells = memory_zeroed(KEY_CELLS, sizeof *job.key_cells, error);
        if (!job.key_cells)
            return false;
    }
    Frame scaled = {0};
    bool ok = true;
    if (!size_equal(frame_size(source), size)) {
        ok = resample(&scaled, source, size, RESAMPLE_SHARP, error);
        job.source = &scaled;
    }
    if (ok)
        pool_rows(size.height, size.width, fill_rows, &job);
    frame_free(&scaled);
    free((void *)job.key_cells);
    if (ok && rule->feather > 0)
        ok = feather(matte->data, size, rule->feather * min_int(size.width, size.height) / 2, error);
    return ok;
}
