#include "image/key.h"

#include "base/memory.h"
#include "base/pool.h"

#include <limits.h>

// Lightness counts less, so that a key takes in its own shadows.
static const double LIGHTNESS_WEIGHT = 0.4;

// A screen has about the hue of the key, and covers a good share of the picture.
static const double SCREEN_HUE_DEGREES = 18, SCREEN_LEAST_CHROMA = 0.07, SCREEN_LEAST_SHARE = 0.1;

// Levels by which a screen's own channel stands above the others.
enum { LEAST_DOMINANCE = 40 };

// The edge reaches this share of the shorter side from what is keyed, and two pixels more.
static const double EDGE_REACH = 0.004;

enum { KEY_CELLS = 1 << 18, SCREEN_GRID = 32 };

typedef struct {
    const Frame *frame;
    uint8_t *levels;
    double reach;
    Oklab named, screen;
    _Atomic uint16_t *cells; // a level plus 1, for 6 bits of each channel; 0 until it is needed
} Keying;

static double key_distance(Oklab lab, Oklab key) {
    lab.l = (float)lerp(key.l, lab.l, LIGHTNESS_WEIGHT);
    return sqrtf(oklab_distance_squared(lab, key));
}

static bool has_hue_of(Oklab lab, Oklab key) {
    double chroma = hypotf(lab.a, lab.b), key_chroma = hypotf(key.a, key.b);
    return fmin(chroma, key_chroma) > SCREEN_LEAST_CHROMA &&
           lab.a * key.a + lab.b * key.b > chroma * key_chroma * cos(SCREEN_HUE_DEGREES * RADIANS_PER_DEGREE);
}

// The median of what has the key's hue, or else the key.
static Oklab find_screen(const Frame *frame, Oklab key) {
    float parts[3][SCREEN_GRID * SCREEN_GRID];
    size_t count = 0;
    for (int i = 0; i < SCREEN_GRID * SCREEN_GRID; i++) {
        Oklab lab = color_to_oklab(frame_get(frame, (2 * (i % SCREEN_GRID) + 1) * frame->width / (2 * SCREEN_GRID),
                                             (2 * (i / SCREEN_GRID) + 1) * frame->height / (2 * SCREEN_GRID)));
        parts[0][count] = lab.l;
        parts[1][count] = lab.a;
        parts[2][count] = lab.b;
        count += has_hue_of(lab, key);
    }
    if ((double)count < SCREEN_LEAST_SHARE * SCREEN_GRID * SCREEN_GRID)
        return key;
    for (int part = 0; part < 3; part++)
        qsort(parts[part], count, sizeof(float), compare_floats);
    return (Oklab){parts[0][count / 2], parts[1][count / 2], parts[2][count / 2]};
}

static uint8_t key_level(const Keying *job, Color color) {
    _Atomic uint16_t *cell = &job->cells[color.r >> 2 << 12 | color.g >> 2 << 6 | color.b >> 2];
    uint16_t known = atomic_load_explicit(cell, memory_order_relaxed);
    if (!known) {
        Oklab lab = color_to_oklab(
            (Color){(color.r & ~3) | color.r >> 6, (color.g & ~3) | color.g >> 6, (color.b & ~3) | color.b >> 6, 255});
        double distance = fmin(key_distance(lab, job->named), key_distance(lab, job->screen));
        known = (uint16_t)(1 + lround(255 * smoothstep(2 - 1.5 * distance / job->reach)));
        atomic_store_explicit(cell, known, memory_order_relaxed);
    }
    return (uint8_t)(known - 1);
}

static void key_rows(void *context, int top, int bottom) {
    const Keying *job = context;
    uint8_t *to = job->levels + (size_t)top * (size_t)job->frame->width;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < job->frame->width; x++)
            *to++ = key_level(job, frame_get(job->frame, x, y));
}

bool key_levels(uint8_t *levels, const Frame *frame, KeyRule rule, Color *screen, Error *error) {
    Oklab named = color_to_oklab(rule.color);
    Keying job = {frame, levels, rule.reach, named, find_screen(frame, named)};
    job.cells = memory_zeroed(KEY_CELLS, sizeof *job.cells, error);
    if (!job.cells)
        return false;
    pool_rows(frame->height, frame->width, key_rows, &job);
    free((void *)job.cells);
    *screen = color_from_oklab(job.screen);
    return true;
}

typedef struct {
    Frame *frame;
    uint8_t *levels;
    uint8_t *is_near; // for each pixel, whether a keyed one is within reach in its row
    int reach;
    uint8_t screen[3];
    int channel; // the screen's own
} Unmixing;

static int dominance(const uint8_t *pixel, int channel) {
    return pixel[channel] - max_int(pixel[(channel + 1) % 3], pixel[(channel + 2) % 3]);
}

static void mark_rows(void *context, int top, int bottom) {
    const Unmixing *job = context;
    int width = job->frame->width;
    for (size_t row = (size_t)top * (size_t)width; row < (size_t)bottom * (size_t)width; row += (size_t)width) {
        for (int x = -job->reach, last_keyed = INT_MIN / 2; x < width; x++) {
            if (x + job->reach < width && job->levels[row + (size_t)(x + job->reach)] >= 128)
                last_keyed = x + job->reach;
            if (x >= 0)
                job->is_near[row + (size_t)x] = x - last_keyed <= job->reach;
        }
    }
}

static bool is_on_edge(const Unmixing *job, int x, int y) {
    for (int row = max_int(y - job->reach, 0); row <= min_int(y + job->reach, job->frame->height - 1); row++)
        if (job->is_near[(size_t)row * (size_t)job->frame->width + (size_t)x])
            return true;
    return false;
}

// What stands before the screen is taken to have no more of the screen's channel than of the stronger other one.
static void unmix_rows(void *context, int top, int bottom) {
    const Unmixing *job = context;
    float whole = (float)dominance(job->screen, job->channel);
    for (int y = top; y < bottom; y++) {
        uint8_t *levels = job->levels + (size_t)y * (size_t)job->frame->width;
        for (int x = 0; x < job->frame->width; x++) {
            uint8_t *pixel = frame_pixel(job->frame, x, y);
            if (levels[x] == 255 || dominance(pixel, job->channel) <= 0 || (levels[x] == 0 && !is_on_edge(job, x, y)))
                continue;
            float share = fminf((float)dominance(pixel, job->channel) / whole, 1), rest = fmaxf(1 - share, 0.05f);
            levels[x] = (uint8_t)max_int(levels[x], to_byte(255 * share));
            for (int c = 0; c < 3; c++)
                pixel[c] = to_byte(((float)pixel[c] - share * (float)job->screen[c]) / rest);
            pixel[job->channel] = (uint8_t)(pixel[job->channel] - max_int(dominance(pixel, job->channel), 0));
        }
    }
}

bool key_unmix_edge(uint8_t *levels, Frame *frame, Color screen, Error *error) {
    Unmixing job = {frame, levels, .reach = 2 + (int)(EDGE_REACH * min_int(frame->width, frame->height)),
                    .screen = {screen.r, screen.g, screen.b}};
    while (job.channel < 3 && dominance(job.screen, job.channel) < LEAST_DOMINANCE)
        job.channel++;
    if (job.channel == 3)
        return true;
    job.is_near = memory_array((size_t)frame->width, (size_t)frame->height, error);
    if (!job.is_near)
        return false;
    pool_rows(frame->height, frame->width, mark_rows, &job);
    pool_rows(frame->height, frame->width, unmix_rows, &job);
    free(job.is_near);
    return true;
}
