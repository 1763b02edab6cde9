#include "fx/attractor/draw/solid.h"

#include "base/memory.h"
#include "image/blur.h"

// Occlusion is how far a cell lies below the mean of the body round it, at each of these distances in scene units.
enum { SURROUNDS = 2, LEAST_COARSE_SIDE = 2 };
static const float SURROUND_UNITS[SURROUNDS] = {2.2f, 11}, OCCLUSION = 0.42f, COARSE_UNITS = 0.7f;
// A shadow begins this far below what the lamp sees, and is whole twice as far; both in the lamp's cells.
static const float SHADOW_BIAS = 2.5f, SHADOW_SOFTNESS = 1.3f;
static const float NORMAL_UNITS = 0.3f, STEEPEST = 5;  // slopes are taken over this far each way; past that is an edge
static const float TINT_LOW = 0.22f, TINT_HIGH = 0.9f; // of the ramp
// Light is the square of a level.
static const FloatColor LAMP = {1.3f, 1.2f, 1.05f}, SKY = {0.3f, 0.34f, 0.44f}, RIM = {0.1f, 0.12f, 0.17f};
static const float GLOSS = 0.5f;

typedef struct {
    const HeightMaps *heights;
    const ToneOptions *toning;
    OutputPixels pixels;
    FloatColor albedos[HEIGHT_MAP_TINTS + 1];
    Vector3 lamp, halfway;
    int normal_reach, coarse_side; // in cells
    Size coarse;
    float *means[SURROUNDS], *weights;
} SolidJob;

static uint32_t cell_at(const HeightMap *map, int x, int y) {
    return map->cells[(size_t)clamp_int(y, 0, map->size.height - 1) * (size_t)map->size.width +
                      (size_t)clamp_int(x, 0, map->size.width - 1)];
}

static Vector3 normalized(Vector3 v) {
    float gain = 1 / sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
    return (Vector3){v.x * gain, v.y * gain, v.z * gain};
}

static float facing(Vector3 a, Vector3 b) {
    return clampf(a.x * b.x + a.y * b.y + a.z * b.z, 0, 1);
}

static bool blur_surround(SolidJob *job, int index, Error *error) {
    Size size = job->coarse;
    float *means = job->means[index], *weights = job->weights;
    int side = job->coarse_side;
    for (int y = 0, i = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++, i++) {
            uint32_t cell = cell_at(&job->heights->eye, x * side, y * side);
            weights[i] = height_map_is_filled(cell);
            means[i] = weights[i] * height_map_height(job->heights, cell);
        }
    double sigma =
        fmin(SURROUND_UNITS[index] * job->heights->eye.cells_per_unit / (float)side, size.width + size.height);
    if (!blur_plane(means, size.width, size.height, sigma, error) ||
        !blur_plane(weights, size.width, size.height, sigma, error))
        return false;
    for (int i = 0; i < size.width * size.height; i++)
        means[i] /= weights[i] + 1e-3f;
    return true;
}

static float openness(const SolidJob *job, int x, int y, float height) {
    float u = (float)x / (float)job->coarse_side, v = (float)y / (float)job->coarse_side, open = 1;
    int width = job->coarse.width, at = (int)v * width + (int)u;
    u -= (float)(int)u;
    v -= (float)(int)v;
    for (int i = 0; i < SURROUNDS; i++) {
        const float *near = job->means[i] + at;
        float mean = (near[0] * (1 - u) + near[1] * u) * (1 - v) + (near[width] * (1 - u) + near[width + 1] * u) * v;
        float sunk = clampf((mean - height) / (SURROUND_UNITS[i] * job->heights->eye.cells_per_unit), 0, 3);
        open /= 1 + OCCLUSION * sunk * (i == 0 ? 1 : 3);
    }
    return open;
}

// The share of the lamp that a cell sees, from a tent of 4 by 4 of the lamp's cells.
static float lamplight(const HeightMaps *heights, int x, int y, float height, float bias) {
    float u = ((float)x + 0.5f + HEIGHT_MAP_LAMP_X * height + heights->lamp_shift[0]) * heights->lamp_scale - 0.5f;
    float v = ((float)y + 0.5f + HEIGHT_MAP_LAMP_Y * height + heights->lamp_shift[1]) * heights->lamp_scale - 0.5f;
    Size size = heights->lamp.size;
    if (!(u >= 1 && v >= 1 && u < (float)size.width - 2 && v < (float)size.height - 2))
        return 1;
    float right = u - (float)(int)u, down = v - (float)(int)v, hidden = 0;
    const float across[] = {1 - right, 2 - right, 1 + right, right}, along[] = {1 - down, 2 - down, 1 + down, down};
    const uint32_t *cells = heights->lamp.cells + ((int)v - 1) * size.width + (int)u - 1;
    for (int row = 0; row < 4; row++, cells += size.width)
        for (int i = 0; i < 4; i++) {
            float below = (height_map_height(heights, cells[i]) - height) * heights->lamp_scale;
            hidden += clampf((below - bias) / (SHADOW_SOFTNESS * bias), 0, 1) * across[i] * along[row];
        }
    return 1 - hidden / 16;
}

// Across an edge, the side that is on the same surface counts alone.
static float slope_at(const SolidJob *job, int x, int y, int dx, int dy, float height) {
    const HeightMaps *heights = job->heights;
    float reach = (float)job->normal_reach;
    float ahead = (height_map_height(heights, cell_at(&heights->eye, x + dx, y + dy)) - height) / reach;
    float behind = (height - height_map_height(heights, cell_at(&heights->eye, x - dx, y - dy))) / reach;
    if (fabsf(ahead - behind) < STEEPEST)
        return (ahead + behind) / 2;
    return clampf(fabsf(ahead) < fabsf(behind) ? ahead : behind, -STEEPEST, STEEPEST);
}

static FloatColor light_cell(const SolidJob *job, int x, int y, uint32_t cell) {
    float height = height_map_height(job->heights, cell);
    Vector3 normal = normalized((Vector3){-slope_at(job, x, y, job->normal_reach, 0, height),
                                          -slope_at(job, x, y, 0, job->normal_reach, height), 1});
    float direct = facing(normal, job->lamp), open = openness(job, x, y, height);
    float lit = direct > 0 ? lamplight(job->heights, x, y, height, SHADOW_BIAS + job->heights->lamp.radius) : 0;
    float glint = facing(normal, job->halfway), grazing = (1 - normal.z) * (1 - normal.z);
    for (int i = 0; i < 5; i++)
        glint *= glint;
    FloatColor albedo = job->albedos[cell & HEIGHT_MAP_TINTS];
    FloatColor light =
        albedo * (LAMP * (direct * lit * (0.5f + 0.5f * open)) + SKY * (open * (0.75f - 0.35f * normal.y))) +
        LAMP * (GLOSS * glint * lit * direct) + RIM * (grazing * open);
    FloatColor level = {0, 0, 0, 1};
    for (int c = 0; c < 3; c++) {
        float grown = light[c] + light[c] * light[c];
        level[c] = sqrtf(grown / (1 + grown));
        if (job->toning->gamma != 1)
            level[c] = powf(level[c], 1 / (float)job->toning->gamma);
    }
    return level;
}

static void light_rows(void *context, int top, int bottom) {
    const SolidJob *job = context;
    const HeightMap *eye = &job->heights->eye;
    int side = job->toning->supersample, width = job->pixels.frame->width;
    FloatColor ground = float_color_of(job->toning->background);
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < width; x++) {
            FloatColor sum = {0};
            for (int row = y * side; row < (y + 1) * side; row++)
                for (int column = x * side; column < (x + 1) * side; column++) {
                    uint32_t cell = eye->cells[(size_t)row * (size_t)eye->size.width + (size_t)column];
                    if (height_map_is_filled(cell))
                        sum += light_cell(job, column, row, cell);
                }
            output_pixels_set(job->pixels, (size_t)y * (size_t)width + (size_t)x,
                              float_color_over(sum * (1 / (float)(side * side)), ground));
        }
}

bool solid_draw(const HeightMaps *heights, const ToneOptions *toning, const Ramp *ramp, OutputPixels pixels,
                Error *error) {
    SolidJob job = {heights, toning, pixels};
    Size cells = heights->eye.size, size = {cells.width / toning->supersample, cells.height / toning->supersample};
    for (int tint = 0; tint <= HEIGHT_MAP_TINTS; tint++) {
        FloatColor color = float_color_on_ramp(ramp, (float)lerp(TINT_LOW, TINT_HIGH, (double)tint / HEIGHT_MAP_TINTS));
        job.albedos[tint] = color * color;
    }
    job.lamp = normalized((Vector3){-HEIGHT_MAP_LAMP_X, -HEIGHT_MAP_LAMP_Y, 1});
    job.halfway = normalized((Vector3){job.lamp.x, job.lamp.y, job.lamp.z + 1});
    job.normal_reach = (int)clampf(NORMAL_UNITS * heights->eye.cells_per_unit, 1, heights->eye.radius);
    job.coarse_side = (int)clampf(COARSE_UNITS * heights->eye.cells_per_unit, LEAST_COARSE_SIDE,
                                  (float)cells.height + LEAST_COARSE_SIDE);
    job.coarse = (Size){cells.width / job.coarse_side + 2, cells.height / job.coarse_side + 2};
    size_t count = (size_t)job.coarse.width * (size_t)job.coarse.height;
    job.weights = memory_array(count, (SURROUNDS + 1) * sizeof(float), error);
    bool ok = job.weights && output_pixels_shape(pixels, size, toning->background, error);
    for (int i = 0; ok && i < SURROUNDS; i++) {
        job.means[i] = job.weights + count * (size_t)(i + 1);
        ok = blur_surround(&job, i, error);
    }
    if (ok)
        pool_rows(size.height, size.width, light_rows, &job);
    free(job.weights);
    return ok;
}
