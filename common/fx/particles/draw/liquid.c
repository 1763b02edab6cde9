#include "fx/particles/draw/liquid.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/draw/liquid_kernel.h"
#include "fx/particles/draw/shade_kernel.h"
#include "fx/particles/motion/noise.h"
#include "fx/particles/scenes/foam.h"
#include "fx/particles/scenes/scene.h"
#include "image/blur.h"
#include "image/draw.h"

#include <string.h>

enum { MOST_CELLS = 360 }; // along the shorter side
// The sum of the blobs, 1 inside the fluid; the same with each blob weighted by its tone, by its foam and by its
// ripple; a wider blur of the first; and the daylight that comes down through it. A blur loses what it spreads past the
// edge of the grid, so the last two planes hold the inverses of what it keeps.
enum {
    PLANE_MASS,
    PLANE_TONE,
    PLANE_FOAM,
    PLANE_RIPPLE,
    PLANE_BODY,
    PLANE_DAYLIGHT,
    PLANE_MASS_GAIN,
    PLANE_BODY_GAIN,
    PLANES
};
static const float BLOB_DEVIATION = 0.72f;           // spacings
static const float BODY_DEVIATION = 6;               // units
static const float BLOB_AREA = 0.866f;               // square spacings
static const float SURFACE = 0.22f, FULL = 0.85f;    // masses at the outline, and where the surface has risen flat
static const float BEVEL = 1.5f, SWELL = 14;         // the heights of the rim, in spacings, and of the body, in units
static const float CLEAR_DEPTH = 34, AIR_DEPTH = 14; // units in which daylight falls to 1/e, and recovers in air
static const float RAY_SLANT = 0.3f, RAY_WIDTH = 11, RAY_CONTRAST = 0.7f;  // across for each unit down; units; a share
static const double RAY_DRIFT = 0.025;                                     // through the noise, in a step
static const float RIPPLE_WIDTH = 8, RIPPLE_LAG = 9, RIPPLE_LIGHT = 0.22f; // units; steps; a share of the ramp
static const float THIN_FOAM = 0.08f, THICK_FOAM = 0.8f, FOAM_PLACE = 0.9f, FOAM_WHITE = 0.45f;
// Places on the ramp: of the deep, and what is added by daylight, by the tone and by thinness.
static const float DEEP_PLACE = 0.03f, DAYLIGHT_PLACE = 0.48f, TONE_PLACE = 0.15f, THIN_PLACE = 0.2f;
static const Vector3 LAMP = {-0.45f, -0.70f, 0.55f}, GLINT = {-0.256f, -0.398f, 0.881f};

typedef struct {
    Liquid *liquid;
    const World *world;
    const Ramp *ramp;
} Shading;

static float *plane(const Liquid *liquid, int index) {
    return liquid->planes + (size_t)index * (size_t)liquid->cells.width * (size_t)liquid->cells.height;
}

static float cells_per_unit(const Liquid *liquid, const World *world) {
    return (float)liquid->cells.width / (2 * world->half_width);
}

static bool blur(const Liquid *liquid, const World *world, int index, Error *error) {
    float units =
        index == PLANE_BODY || index == PLANE_BODY_GAIN ? BODY_DEVIATION : BLOB_DEVIATION * scene_fluid_spacing(world);
    return blur_plane(plane(liquid, index), liquid->cells.width, liquid->cells.height,
                      units * cells_per_unit(liquid, world), error);
}

bool particles_liquid_open(Liquid *liquid, const World *world, Size size, Error *error) {
    int step = divide_up(min_int(size.width, size.height), MOST_CELLS);
    liquid->cells = (Size){max_int(2, divide_up(size.width, step)), max_int(2, divide_up(size.height, step))};
    liquid->planes = memory_array((size_t)size_area(liquid->cells), PLANES * sizeof(float), error);
    if (!liquid->planes)
        return false;
    for (float *at = plane(liquid, PLANE_MASS_GAIN); at < plane(liquid, PLANES); at++)
        *at = 1;
    if (!blur(liquid, world, PLANE_MASS_GAIN, error) || !blur(liquid, world, PLANE_BODY_GAIN, error))
        return false;
    for (float *at = plane(liquid, PLANE_MASS_GAIN); at < plane(liquid, PLANES); at++)
        *at = 1 / *at;
    return frame_shape(&liquid->shaded, liquid->cells.width, liquid->cells.height, 4, error);
}

void particles_liquid_close(Liquid *liquid) {
    free(liquid->planes);
    frame_free(&liquid->shaded);
}

// Noise, whose zeros are drawn as a net of caustics. It is read where the blob has just been, so the flow bends it.
static float ripple_of(const World *world, int id) {
    float x = world->x[id] - RIPPLE_LAG * world->vx[id], y = world->y[id] - RIPPLE_LAG * world->vy[id];
    return particles_noise(world->seed, x / (2 * RIPPLE_WIDTH), y / RIPPLE_WIDTH, RAY_DRIFT * (double)world->steps);
}

static void deposit(const Liquid *liquid, const World *world, int id, float mass, float tone) {
    int width = liquid->cells.width, height = liquid->cells.height;
    float u = clampf((world->x[id] / world->half_width + 1) * (float)width / 2 - 0.5f, 0, (float)width - 1);
    float v = clampf((world->y[id] / world->half_height + 1) * (float)height / 2 - 0.5f, 0, (float)height - 1);
    int column = min_int((int)u, width - 2), row = min_int((int)v, height - 2);
    u -= (float)column;
    v -= (float)row;
    float ripple = ripple_of(world, id);
    for (int corner = 0; corner < 4; corner++) {
        size_t at = (size_t)(row + corner / 2) * width + column + corner % 2;
        float share = mass * (corner % 2 ? u : 1 - u) * (corner / 2 ? v : 1 - v);
        plane(liquid, PLANE_MASS)[at] += share;
        plane(liquid, PLANE_BODY)[at] += share;
        plane(liquid, PLANE_TONE)[at] += share * tone;
        plane(liquid, PLANE_FOAM)[at] += share * world->foam[id];
        plane(liquid, PLANE_RIPPLE)[at] += share * ripple;
    }
}

static void deposit_blobs(const Liquid *liquid, const World *world) {
    float tones[PARTICLE_CHUNK], spacing = scene_fluid_spacing(world) * cells_per_unit(liquid, world);
    memset(liquid->planes, 0, (size_t)(plane(liquid, PLANE_MASS_GAIN) - liquid->planes) * sizeof(float));
    for (int chunk = 0; chunk < particles_chunks(world); chunk++) {
        DISPATCH(particles_tones)(world, chunk, tones);
        for (int i = 0, count = particles_in_chunk(world, chunk); i < count; i++)
            deposit(liquid, world, chunk * PARTICLE_CHUNK + i, BLOB_AREA * spacing * spacing, tones[i]);
    }
}

static float mass_at(const Liquid *liquid, size_t at) {
    return plane(liquid, PLANE_MASS)[at] * plane(liquid, PLANE_MASS_GAIN)[at];
}

static float body_at(const Liquid *liquid, size_t at) {
    return plane(liquid, PLANE_BODY)[at] * plane(liquid, PLANE_BODY_GAIN)[at];
}

static int slant_at(int y) {
    return (int)(RAY_SLANT * (float)y);
}

// The share of its light that a ray loses in a cell of fluid. The rays differ in this, and so show as shafts.
static float absorption_of(const World *world, int ray, float cell) {
    double across = (double)ray * cell / RAY_WIDTH, time = RAY_DRIFT * (double)world->steps;
    float shaft =
        particles_noise(world->seed, across, time, 0.5) + 0.5f * particles_noise(world->seed, 2.7 * across, time, 7.5);
    return fminf(cell / CLEAR_DEPTH * (1 - RAY_CONTRAST * clampf(shaft, -1, 1)), 1);
}

// Follows slanting rays down from the top, several abreast.
static void cast_daylight(void *context, int first, int end) {
    enum { ABREAST = 16 };
    const Shading *job = context;
    const Liquid *liquid = job->liquid;
    int width = liquid->cells.width, height = liquid->cells.height, lead = slant_at(height);
    float cell = 1 / cells_per_unit(liquid, job->world), recovery = fminf(cell / AIR_DEPTH, 1);
    for (int ray = first; ray < end; ray += ABREAST) {
        int count = min_int(ABREAST, end - ray);
        float absorbed[ABREAST], light[ABREAST];
        for (int i = 0; i < count; i++) {
            absorbed[i] = absorption_of(job->world, ray + i, cell);
            light[i] = 1;
        }
        for (int y = 0; y < height; y++)
            for (int i = 0, x = ray - lead + slant_at(y); i < count; i++, x++) {
                size_t at = (size_t)y * (size_t)width + (size_t)clamp_int(x, 0, width - 1);
                float fluid = clampf(mass_at(liquid, at), 0, 1), gained = (1 - fluid) * recovery;
                light[i] = light[i] * (1 - gained - fluid * absorbed[i]) + gained;
                if (x >= 0 && x < width)
                    plane(liquid, PLANE_DAYLIGHT)[at] = light[i];
            }
    }
}

// The surface rises steeply at the outline and rounds off, as a meniscus does.
static inline float height_at(const Liquid *liquid, size_t at, float bevel) {
    float short_of_full = clampf((FULL - mass_at(liquid, at)) * (1 / (FULL - SURFACE)), 0, 2);
    float thin = clampf(1 - body_at(liquid, at), 0, 1);
    return -bevel * short_of_full * short_of_full - SWELL * thin * thin;
}

static inline Color light_surface(Color base, float slope_x, float slope_y, float gloss) {
    float nz = 1 / sqrtf(1 + slope_x * slope_x + slope_y * slope_y), nx = -slope_x * nz, ny = -slope_y * nz;
    float lit = 0.72f + 0.42f * (nx * LAMP.x + ny * LAMP.y + nz * LAMP.z),
          glint = clampf(nx * GLINT.x + ny * GLINT.y + nz * GLINT.z, 0.5f, 1);
    for (int i = 0; i < 6; i++)
        glint *= glint;
    float shine = 255 * gloss * (0.6f * glint + 0.3f * (1 - nz) * (1 - nz));
    return (Color){to_byte((float)base.r * lit + shine), to_byte((float)base.g * lit + shine),
                   to_byte((float)base.b * lit + shine), 255};
}

// Thin fluid lets more light through, so it lies further up the ramp.
static Color body_color(const Shading *job, size_t at) {
    const Liquid *liquid = job->liquid;
    float per_mass = 1 / plane(liquid, PLANE_MASS)[at], thin = clampf(1 - body_at(liquid, at), -0.2f, 1);
    float sunlight = plane(liquid, PLANE_DAYLIGHT)[at] * plane(liquid, PLANE_MASS_GAIN)[at];
    float caustic = clampf(1 - 3 * fabsf(plane(liquid, PLANE_RIPPLE)[at] * per_mass), 0, 1);
    float place = DEEP_PLACE + sunlight * (DAYLIGHT_PLACE + RIPPLE_LIGHT * caustic * caustic * caustic) +
                  TONE_PLACE * plane(liquid, PLANE_TONE)[at] * per_mass + THIN_PLACE * thin;
    float foam = (plane(liquid, PLANE_FOAM)[at] * per_mass - THIN_FOAM) / (THICK_FOAM - THIN_FOAM);
    foam = clampf(foam, 0, 1);
    float white = FOAM_WHITE * foam * foam;
    Color color = ramp_at(job->ramp, place + (FOAM_PLACE - place) * foam);
    return (Color){to_byte((float)color.r + (float)(255 - color.r) * white),
                   to_byte((float)color.g + (float)(255 - color.g) * white),
                   to_byte((float)color.b + (float)(255 - color.b) * white), 255};
}

static void shade_rows(void *context, int top, int bottom) {
    const Shading *job = context;
    const Liquid *liquid = job->liquid;
    int width = liquid->cells.width;
    float bevel = BEVEL * scene_fluid_spacing(job->world), per_two_cells = cells_per_unit(liquid, job->world) / 2;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < width; x++) {
            size_t at = (size_t)y * width + x, up = y > 0 ? width : 0, down = y + 1 < liquid->cells.height ? width : 0;
            float mass = mass_at(liquid, at);
            Color color = {0};
            if (mass > 0.001f) {
                color = light_surface(
                    body_color(job, at),
                    (height_at(liquid, at + (x + 1 < width), bevel) - height_at(liquid, at - (x > 0), bevel)) *
                        per_two_cells,
                    (height_at(liquid, at + down, bevel) - height_at(liquid, at - up, bevel)) * per_two_cells, 1);
                color.a = to_byte(mass * (LIQUID_OUTLINE / SURFACE));
            }
            memcpy(liquid->shaded.pixels + 4 * at, &color, sizeof color);
        }
}

static void draw_obstacle(Frame *out, const World *world, const Spot *obstacle) {
    static const Color STONE = {84, 88, 104, 255};
    float scale = (float)out->width / (2 * world->half_width), radius = (float)obstacle->size * scale;
    float middle_x = ((float)obstacle->x + world->half_width) * scale,
          middle_y = ((float)obstacle->y + world->half_height) * scale;
    int right = (int)clampf(middle_x + radius + 2, 0, (float)out->width),
        bottom = (int)clampf(middle_y + radius + 2, 0, (float)out->height);
    for (int y = (int)clampf(middle_y - radius - 1, 0, (float)bottom); y < bottom; y++)
        for (int x = (int)clampf(middle_x - radius - 1, 0, (float)right); x < right; x++) {
            float dx = (float)x + 0.5f - middle_x, dy = (float)y + 0.5f - middle_y, square = dx * dx + dy * dy;
            float rise = sqrtf(clampf(radius * radius - square, 1, INFINITY));
            Color color = light_surface(STONE, -dx / rise, -dy / rise, 0.4f);
            color.a = to_byte(255 * (radius + 0.5f - sqrtf(square)));
            draw_pixel_over(out, x, y, color);
        }
}

static bool blur_task(void *context, int index, Error *error) {
    const Shading *job = context;
    return blur(job->liquid, job->world, index, error);
}

bool particles_liquid_draw(Liquid *liquid, const World *world, const Ramp *ramp, const Frame *backdrop, Frame *out,
                           Error *error) {
    deposit_blobs(liquid, world);
    Shading shading = {liquid, world, ramp};
    if (!pool_try(PLANE_BODY + 1, blur_task, &shading, error))
        return false;
    pool_rows(liquid->cells.width + slant_at(liquid->cells.height), liquid->cells.height, cast_daylight, &shading);
    if (!blur(liquid, world, PLANE_DAYLIGHT, error) ||
        !frame_shape(out, backdrop->width, backdrop->height, backdrop->channels, error))
        return false;
    pool_rows(liquid->cells.height, liquid->cells.width, shade_rows, &shading);
    pool_rows(out->height, out->width, DISPATCH(liquid_enlarge_rows), &(Enlarging){&liquid->shaded, backdrop, out});
    particles_draw_bubbles(world, scene_fluid_spacing(world), out);
    for (int i = 0; i < world->settings->obstacles.count; i++)
        draw_obstacle(out, world, &world->settings->obstacles.items[i]);
    return true;
}
