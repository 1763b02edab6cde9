#include "fx/tilemap/lighting.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"

enum { POOL_REACH = 4, POOL_SIDE = (2 * POOL_REACH + 1) * LIGHT_SAMPLES, POOL_AREA = POOL_SIDE * POOL_SIDE };

// Linear light.
static const float SKY_LIGHT[3] = {0.3f, 0.3f, 0.46f};
static const float LANTERN_LIGHT[3] = {0.62f, 0.5f, 0.34f};
static const float POOL_LIGHT = 4.2f;

// Cells.
static const double CORNER_SHADE_WIDTH = 0.45, SPRITE_SHADE_RADIUS = 0.42;
static const double POOL_HALF_DISTANCE = 0.8, SHADOW_STEP = 0.2;
static const float LANTERN_REACH = 3;
static const double TOUCH_DISTANCE = 1.2, WAKE_DISTANCE = 4;

static const double RESTING_STRENGTH = 0.5;

typedef struct {
    Lighting *lighting;
    const BlockWorld *world;
} LightingJob;

static int openness_stride(const BlockWorld *world) {
    return (world->size.width + 2) * LIGHT_SAMPLES;
}

static void find_openness(void *context, int top, int bottom) {
    const LightingJob *job = context;
    const BlockWorld *world = job->world;
    int stride = openness_stride(world);
    for (int row = top; row < bottom; row++) {
        for (int column = 0; column < stride; column++) {
            double x = (column + 0.5) / LIGHT_SAMPLES - 1, y = (row + 0.5) / LIGHT_SAMPLES - 1;
            int cell_x = column / LIGHT_SAMPLES - 1, cell_y = row / LIGHT_SAMPLES - 1;
            double open = lerp(0.3, 1, smoothstep(world_clearance(world, x, y) / CORNER_SHADE_WIDTH));
            if (world_holds(world, cell_x, cell_y) && world_cell(world, cell_x, cell_y)->sprite != WORLD_NONE)
                open *= lerp(0.1, 1, smoothstep(hypot(x - cell_x - 0.5, y - cell_y - 0.5) / SPRITE_SHADE_RADIUS));
            job->lighting->openness[row * stride + column] = to_byte((float)(255 * open));
        }
    }
}

// Points are in cells from the top left of the light's pool, which makes them positive.
static double light_between(const BlockWorld *world, const WorldLight *light, double from_x, double from_y, double x,
                            double y) {
    double distance = sqrt((x - from_x) * (x - from_x) + (y - from_y) * (y - from_y));
    if (distance >= POOL_REACH)
        return 0;
    int steps = 1 + (int)(distance / SHADOW_STEP);
    double step_x = (from_x - x) / steps, step_y = (from_y - y) / steps;
    for (int i = 0; i <= steps; i++)
        if (world_is_block(world, light->x - POOL_REACH + (int)(x + i * step_x),
                           light->y - POOL_REACH + (int)(y + i * step_y)))
            return 0;
    double near = distance / POOL_HALF_DISTANCE;
    return smoothstep(1.6 * (1 - distance / POOL_REACH)) / (1 + near * near);
}

// The light comes from four points, for soft shadows: before a bulb's faces, or close round a lamp.
static void find_pool(void *context, int index) {
    const LightingJob *job = context;
    const WorldLight *light = &job->world->lights[index];
    bool is_bulb = world_is_block(job->world, light->x, light->y);
    double spread = is_bulb ? 0.72 : 0.15, share = is_bulb ? 0.62 : 0.25, middle = POOL_REACH + 0.5;
    for (int row = 0; row < POOL_SIDE; row++) {
        for (int column = 0; column < POOL_SIDE; column++) {
            double sum = 0;
            for (int side = 0; side < SIDE_COUNT; side++)
                sum += light_between(job->world, light, middle + spread * side_x[side], middle + spread * side_y[side],
                                     (column + 0.5) / LIGHT_SAMPLES, (row + 0.5) / LIGHT_SAMPLES);
            // Its root is kept, so that the faint rim has fine steps.
            job->lighting->pools[index * POOL_AREA + row * POOL_SIDE + column] =
                to_byte((float)(255 * sqrt(sum * share)));
        }
    }
}

bool lighting_build(Lighting *lighting, const BlockWorld *world, Error *error) {
    int rows = (world->size.height + 2) * LIGHT_SAMPLES;
    lighting->openness = memory_array((size_t)rows, (size_t)openness_stride(world), error);
    lighting->pools = memory_array((size_t)world->light_count + 1, POOL_AREA, error);
    if (!lighting->openness || !lighting->pools)
        return false;
    LightingJob job = {lighting, world};
    pool_rows(rows, openness_stride(world), find_openness, &job);
    pool_for(world->light_count, find_pool, &job);
    return true;
}

void lighting_free(Lighting *lighting) {
    free(lighting->openness);
    free(lighting->pools);
}

float lighting_strength(const WorldLight *light, double x, double y) {
    double distance = hypot(light->x + 0.5 - x, light->y + 0.5 - y);
    return (float)lerp(1, RESTING_STRENGTH, smoothstep((distance - TOUCH_DISTANCE) / (WAKE_DISTANCE - TOUCH_DISTANCE)));
}

static void add_pool(float *sums, const LightMap *map, const uint8_t *pool, const WorldLight *light, float strength) {
    int left = (light->x - POOL_REACH - map->x) * LIGHT_SAMPLES, top = (light->y - POOL_REACH - map->y) * LIGHT_SAMPLES;
    for (int y = max_int(top, 0); y < min_int(top + POOL_SIDE, LIGHT_MAP_SIDE); y++) {
        for (int x = max_int(left, 0); x < min_int(left + POOL_SIDE, LIGHT_MAP_SIDE); x++) {
            int root = pool[(y - top) * POOL_SIDE + x - left];
            for (int c = 0; root > 0 && c < 3; c++)
                sums[3 * (y * LIGHT_MAP_SIDE + x) + c] +=
                    (float)(root * root) * (strength * light->color[c] * (POOL_LIGHT / (255 * 255)));
        }
    }
}

// The viewer carries a faint light. It needs no shadows, since they would lie out of sight.
static void add_lantern(float *sums, const LightMap *map, double viewer_x, double viewer_y) {
    float left = (float)(map->x - viewer_x), top = (float)(map->y - viewer_y);
    for (int y = 0; y < LIGHT_MAP_SIDE; y++) {
        for (int x = 0; x < LIGHT_MAP_SIDE; x++, sums += 3) {
            float across = left + (x + 0.5f) / LIGHT_SAMPLES, down = top + (y + 0.5f) / LIGHT_SAMPLES;
            float share = 1 / (1 + (across * across + down * down) / (LANTERN_REACH * LANTERN_REACH));
            for (int c = 0; c < 3; c++)
                sums[c] += LANTERN_LIGHT[c] * share * share;
        }
    }
}

// A square root stands in for the sRGB curve.
static void encode_map(LightMap *map, const float *sums, const Lighting *lighting, const BlockWorld *world) {
    int stride = openness_stride(world), rows = (world->size.height + 2) * LIGHT_SAMPLES;
    for (int y = 0; y < LIGHT_MAP_SIDE; y++) {
        int row = clamp_int(y + (map->y + 1) * LIGHT_SAMPLES, 0, rows - 1);
        for (int x = 0; x < LIGHT_MAP_SIDE; x++, sums += 3) {
            int column = clamp_int(x + (map->x + 1) * LIGHT_SAMPLES, 0, stride - 1);
            float open = lighting->openness[row * stride + column] * (1 / 255.0f);
            uint8_t levels[3];
            for (int c = 0; c < 3; c++)
                levels[c] = to_byte(LIGHT_UNIT * sqrtf(SKY_LIGHT[c] * open + sums[c] * (0.6f + 0.4f * open)));
            map->samples[y * LIGHT_MAP_SIDE + x] = (Color){levels[0], levels[1], levels[2]};
        }
    }
}

LightMap *lighting_map(const Lighting *lighting, const BlockWorld *world, double x, double y, Error *error) {
    LightMap *map = memory_zeroed(1, sizeof *map, error);
    float *sums = map ? memory_zeroed((size_t)LIGHT_MAP_SIDE * LIGHT_MAP_SIDE, 3 * sizeof *sums, error) : NULL;
    if (!sums) {
        free(map);
        return NULL;
    }
    map->x = (int)floor(x) - SIGHT_CELLS - 1;
    map->y = (int)floor(y) - SIGHT_CELLS - 1;
    for (int i = 0; i < world->light_count; i++)
        add_pool(sums, map, lighting->pools + i * POOL_AREA, &world->lights[i],
                 lighting_strength(&world->lights[i], x, y));
    add_lantern(sums, map, x, y);
    encode_map(map, sums, lighting, world);
    free(sums);
    return map;
}

void lighting_at(const LightMap *map, double x, double y, float factors[3]) {
    double across = clamp((x - map->x) * LIGHT_SAMPLES - 0.5, 0, LIGHT_MAP_SIDE - 2);
    double down = clamp((y - map->y) * LIGHT_SAMPLES - 0.5, 0, LIGHT_MAP_SIDE - 2);
    const uint8_t *upper = (const uint8_t *)&map->samples[(int)down * LIGHT_MAP_SIDE + (int)across];
    const uint8_t *lower = upper + LIGHT_MAP_SIDE * sizeof(Color);
    across -= floor(across);
    for (int c = 0; c < 3; c++)
        factors[c] = (float)lerp(lerp(upper[c], upper[c + 4], across), lerp(lower[c], lower[c + 4], across),
                                 down - floor(down)) /
                     LIGHT_UNIT;
}
