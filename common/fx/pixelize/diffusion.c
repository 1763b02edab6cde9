#include "fx/pixelize/diffusion.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

// Light is looked up in steps, which give one of LEVELS for each channel, spaced as its square root is.
enum { LIGHT_STEPS = 4096, LEVEL_BITS = 6, LEVELS = 1 << LEVEL_BITS, MARGIN = 2, ERROR_ROWS = 3 };

// The share of an error in chroma that is passed on. All of it would pile up where the palette lacks a hue, and smear.
#define CHROMA_KEPT 0.7f

typedef int32_t LightSteps __attribute__((vector_size(16)));

typedef struct {
    uint8_t levels[LIGHT_STEPS];
    uint16_t nearest[LEVELS * LEVELS * LEVELS]; // an ink plus 1; 0 until it is first needed
    float darkest, lightest;                    // the inks' luminances
} InkFinder;

static inline LinearRgb light_all(float x) {
    return (LinearRgb){x, x, x, 0};
}

static inline LinearRgb light_clamp(LinearRgb light, float low, float high) {
    LightSteps under = light<light_all(low), over = light> light_all(high);
    return (LinearRgb)(((LightSteps)light & ~(under | over)) | ((LightSteps)light_all(low) & under) |
                       ((LightSteps)light_all(high) & over));
}

static float light_of_level(int level) {
    return (float)(level * level) / ((LEVELS - 1) * (LEVELS - 1));
}

static inline int find_ink(InkFinder *finder, const Inks *inks, LinearRgb light) {
    LightSteps steps = __builtin_convertvector(light_clamp(light, 0, 1) * (LIGHT_STEPS - 1.0f), LightSteps);
    int r = finder->levels[steps[0]], g = finder->levels[steps[1]], b = finder->levels[steps[2]];
    uint16_t *known = &finder->nearest[r | g << LEVEL_BITS | b << 2 * LEVEL_BITS];
    if (*known == 0) {
        Oklab lab = color_linear_to_oklab(light_of_level(r), light_of_level(g), light_of_level(b));
        *known = (uint16_t)(inks_nearest(inks, lab) + 1);
    }
    return *known - 1;
}

// What no mix of inks can reach would pile up as error.
static inline LinearRgb reachable(const InkFinder *finder, LinearRgb wanted) {
    float luminance = inks_luminance(wanted);
    return wanted + light_all(clampf(luminance, finder->darkest, finder->lightest) - luminance);
}

// Rows run left and right by turns, which breaks up the worms that one direction leaves.
static void diffuse_row(const Diffusion *diffusion, InkFinder *finder, int y, LinearRgb *const rows[ERROR_ROWS]) {
    const Diffusion job = *diffusion;
    const Frame blocks = *job.blocks;
    int step = y % 2 ? -1 : 1;
    size_t first = (size_t)y * (size_t)blocks.width;
    LinearRgb *here = rows[0], *below = rows[1], *further = rows[2], next = {0};
    float share = job.strength / (job.is_atkinson ? 8.0f : 16.0f);
    for (int x = y % 2 ? blocks.width - 1 : 0; x >= 0 && x < blocks.width; x += step) {
        Color color = frame_get(&blocks, x, y);
        LinearRgb light = reachable(finder, inks_wanted(job.inks, color)) + light_clamp(here[x], -1, 1) + next;
        uint8_t *ink = &job.indices[first + (size_t)x];
        if (!job.moved || job.moved[first + (size_t)x])
            *ink = (uint8_t)find_ink(finder, job.inks, light);
        LinearRgb miss = color.a ? light - job.inks->lights[*ink] : light_all(0);
        miss = miss * (CHROMA_KEPT * share) + light_all(inks_luminance(miss) * ((1 - CHROMA_KEPT) * share));
        if (job.is_atkinson) {
            next = miss;
            here[x + 2 * step] += miss;
            below[x - 1] += miss;
            below[x] += miss;
            below[x + 1] += miss;
            further[x] += miss;
        } else {
            next = miss * 7;
            below[x - step] += miss * 3;
            below[x] += miss * 5;
            below[x + step] += miss;
        }
    }
}

bool diffusion_run(const Diffusion *diffusion, Error *error) {
    const Inks *inks = diffusion->inks;
    size_t stride = (size_t)diffusion->blocks->width + 2 * MARGIN;
    InkFinder *finder = memory_zeroed(1, sizeof *finder, error);
    LinearRgb *errors = memory_zeroed(ERROR_ROWS * stride, sizeof *errors, error);
    bool ok = finder && errors;
    if (ok) {
        finder->darkest = inks_luminance(inks->lights[0]);
        finder->lightest = inks_luminance(inks->lights[inks->count - 1]);
        for (int i = 0; i < LIGHT_STEPS; i++)
            finder->levels[i] = (uint8_t)(sqrtf((float)i / (LIGHT_STEPS - 1)) * (LEVELS - 1) + 0.5f);
    }
    for (int y = 0; ok && y < diffusion->blocks->height; y++) {
        LinearRgb *rows[ERROR_ROWS];
        for (int i = 0; i < ERROR_ROWS; i++)
            rows[i] = errors + (size_t)((y + i) % ERROR_ROWS) * stride + MARGIN;
        memset(rows[ERROR_ROWS - 1] - MARGIN, 0, stride * sizeof *errors);
        diffuse_row(diffusion, finder, y, rows);
    }
    free(errors);
    free(finder);
    return ok;
}
