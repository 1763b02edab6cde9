#include "image/light/light.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "image/light/glow.h"
#include "image/light/light_kernel.h"

#include <string.h>

static size_t cell_count(const Light *light) {
    return (size_t)light->cells.width * (size_t)light->cells.height;
}

bool light_open(Light *light, Size size, Error *error) {
    *light = (Light){size, {divide_up(size.width, LIGHT_CELL), divide_up(size.height, LIGHT_CELL)}};
    light->stride = 4 * (size_t)(light->cells.width * LIGHT_CELL + 2 * LIGHT_MARGIN);
    return (light->samples = memory_zeroed(light->stride * (size_t)size.height, sizeof(float), error)) &&
           (light->means = memory_zeroed(3 * cell_count(light), sizeof(float), error)) &&
           (light->glow = memory_zeroed(3 * cell_count(light), sizeof(float), error));
}

void light_close(Light *light) {
    free(light->samples);
    free(light->means);
    free(light->glow);
}

void light_fade(const Light *light, int top, int bottom, float keep) {
    float *first = light->samples + light->stride * (size_t)top;
    size_t count = light->stride * (size_t)(bottom - top);
    if (keep == 0)
        memset(first, 0, count * sizeof(float));
    else if (keep < 1)
        DISPATCH(light_scale)(first, count, keep);
}

void light_measure(const Light *light, int top, int bottom) {
    for (int y = top; y < bottom; y += LIGHT_CELL)
        DISPATCH(light_measure_cells)(light, y, min_int(y + LIGHT_CELL, bottom));
}

// The mean of the cells' levels, each weighted by itself, as light again.
double light_meter(const Light *light) {
    size_t count = cell_count(light);
    double lights = 0, levels = 0;
    for (const float *red = light->means; red < light->means + count; red++) {
        float brightness = 0.3f * red[0] + 0.5f * red[count] + 0.2f * red[2 * count];
        lights += brightness;
        levels += sqrtf(brightness);
    }
    return levels > 0 ? lights * lights / (levels * levels) : 0;
}

// The curve of the kernel's `tone`.
static uint8_t level_of(float light) {
    float grown = light + 0.5f * light * light;
    return to_byte(255 * sqrtf(grown / (1 + grown)));
}

Color light_color(float r, float g, float b) {
    float spill = fmaxf(r + g + b - LIGHT_SPILL_KNEE, 0) * LIGHT_SPILL;
    return (Color){level_of(r + spill), level_of(g + spill), level_of(b + spill), 255};
}

static bool spread_channel(void *context, int channel, Error *error) {
    const TonemapJob *job = context;
    const Light *light = job->light;
    size_t count = cell_count(light);
    float *glow = light->glow + count * (size_t)channel;
    double side = (double)min_int(light->size.width, light->size.height) / LIGHT_CELL;
    memcpy(glow, light->means + count * (size_t)channel, count * sizeof(float));
    return glow_spread_plane(glow, light->cells, side, job->tonemap.gain * job->tonemap.bloom, LIGHT_WHITE, error);
}

static bool tonemap_rows(void *context, int top, int bottom, Error *error) {
    const TonemapJob *job = context;
    float *lines = memory_zeroed(3 * (size_t)(job->light->cells.width + 2), sizeof(float), error);
    for (int y = top; lines && y < bottom; y++)
        DISPATCH(light_tonemap_row)(job, y, lines);
    bool ok = lines;
    free(lines);
    return ok;
}

bool light_tonemap(const Light *light, LightTonemap tonemap, const Frame *backdrop, Frame *out, Error *error) {
    TonemapJob job = {light, tonemap, backdrop, out};
    return frame_shape(out, backdrop->width, backdrop->height, backdrop->channels, error) &&
           (tonemap.bloom == 0 || pool_try(3, spread_channel, &job, error)) &&
           pool_try_rows(out->height, out->width, tonemap_rows, &job, error);
}
