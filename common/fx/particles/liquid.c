#include "fx/particles/liquid.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/liquid_kernel.h"
#include "fx/particles/scene.h"
#include "fx/particles/shade_kernel.h"
#include "image/blur.h"
#include "image/draw.h"

#include <string.h>

enum { MOST_CELLS = 360 }; // along the shorter side
// The sum of the blobs, 1 inside the fluid; the same with each blob weighted by its tone; and a wider blur of the
// first. A blur loses what it spreads past the edge of the grid, so the last two planes hold the inverses of what it
// keeps.
enum { PLANE_MASS, PLANE_TONE, PLANE_BODY, PLANE_MASS_GAIN, PLANE_BODY_GAIN, PLANES };
static const float BLOB_DEVIATION = 0.72f;        // spacings
static const float BODY_DEVIATION = 6;            // units
static const float BLOB_AREA = 0.866f;            // square spacings
static const float SURFACE = 0.22f, FULL = 0.85f; // masses at the outline, and where the surface has risen flat
static const float BEVEL = 1.5f, SWELL = 14;      // the heights of the rim, in spacings, and of the body, in units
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
    if (!(liquid->planes =
              memory_array((size_t)liquid->cells.width * (size_t)liquid->cells.height, PLANES * sizeof(float), error)))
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

static void deposit(const Liquid *liquid, const World *world, int id, float mass, float tone) {
    int width = liquid->cells.width, height = liquid->cells.height;
    float u = clampf((world->x[id] / world->half_width + 1) * (float)width / 2 - 0.5f, 0, (float)width - 1);
    float v = clampf((world->y[id] / world->half_height + 1) * (float)height / 2 - 0.5f, 0, (float)height - 1);
    int column = min_int((int)u, width - 2), row = min_int((int)v, height - 2);
    u -= (float)column, v -= (float)row;
    for (int corner = 0; corner < 4; corner++) {
        size_t at = (size_t)(row + corner / 2) * width + column + corner % 2;
        float share = mass * (corner % 2 ? u : 1 - u) * (corner / 2 ? v : 1 - v);
        plane(liquid, PLANE_MASS)[at] += share, plane(liquid, PLANE_BODY)[at] += share,
            plane(liquid, PLANE_TONE)[at] += share * tone;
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

// The surface rises steeply at the outline and rounds off, as a meniscus does.
static float height_at(const Liquid *liquid, size_t at, float bevel) {
    float short_of_full = clampf((FULL - mass_at(liquid, at)) * (1 / (FULL - SURFACE)), 0, 2);
    float thin = clampf(1 - body_at(liquid, at), 0, 1);
    return -bevel * short_of_full * short_of_full - SWELL * thin * thin;
}

static Color light_surface(Color base, float slope_x, float slope_y, float gloss) {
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
                float tone = plane(liquid, PLANE_TONE)[at] / plane(liquid, PLANE_MASS)[at],
                      thin = clampf(1 - body_at(liquid, at), -0.2f, 1);
                color = light_surface(
                    ramp_at(job->ramp, 0.17f + 0.5f * tone + 0.27f * thin),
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

bool particles_liquid_draw(Liquid *liquid, const World *world, const Ramp *ramp, const Frame *backdrop, Frame *out,
                           Error *error) {
    deposit_blobs(liquid, world);
    if (!blur(liquid, world, PLANE_MASS, error) || !blur(liquid, world, PLANE_TONE, error) ||
        !blur(liquid, world, PLANE_BODY, error) ||
        !frame_shape(out, backdrop->width, backdrop->height, backdrop->channels, error))
        return false;
    pool_rows(liquid->cells.height, liquid->cells.width, shade_rows, &(Shading){liquid, world, ramp});
    pool_rows(out->height, out->width, DISPATCH(liquid_enlarge_rows), &(Enlarging){&liquid->shaded, backdrop, out});
    for (int i = 0; i < world->settings->obstacles.count; i++)
        draw_obstacle(out, world, &world->settings->obstacles.items[i]);
    return true;
}
