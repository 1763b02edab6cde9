// The landscape is the picture's brightness: particles set out along its contours and are drawn uphill.
#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/motion/field.h"
#include "fx/particles/motion/noise.h"
#include "fx/particles/scenes/scene.h"
#include "fx/particles/scenes/terrain_kernel.h"
#include "image/blur.h"

static const float NODE_SPACING = 0.7f, SMOOTHING = 1.1f; // units
static const float WHITE_HEIGHT = 20;
static const float FAINT_SLOPE = 0.15f; // below about this, strokes follow the noise and not the contours

static bool smooth(const Field *field, float *plane, Error *error) {
    Size extent = particles_field_extent(field);
    return blur_plane(plane, extent.width, extent.height, SMOOTHING * field->nodes_per_unit, error);
}

// The blur takes what is past the edges as zero. The scene's own data is the gain at each node that makes up for it.
static bool open_image(World *world, Error *error) {
    if (!particles_field_open(world, NODE_SPACING, error))
        return false;
    int count = (int)size_area(particles_field_extent(&world->field));
    float *gains = world->own = memory_array((size_t)count, sizeof *gains, error);
    if (!gains)
        return false;
    for (int i = 0; i < count; i++)
        gains[i] = 1;
    if (!smooth(&world->field, gains, error))
        return false;
    for (int i = 0; i < count; i++)
        gains[i] = WHITE_HEIGHT / gains[i];
    return true;
}

static bool see_image(World *world, Error *error) {
    Field *field = &world->field;
    const float *gains = world->own;
    Size extent = particles_field_extent(field);
    if (frame_bytes(world->picture) > INT32_MAX)
        return FAIL_BECAUSE(error, CAUSE_LARGE_PICTURE, "the picture takes more than the limit of 2 GiB");
    pool_rows(extent.height, extent.width, DISPATCH(terrain_sample_rows), world);
    if (!smooth(field, field->heights, error))
        return false;
    for (int i = 0; i < extent.width * extent.height; i++)
        field->heights[i] *= gains[i];
    particles_field_derive(field);
    return true;
}

static void launch_stroke(const World *world, int id, Random *random, Particle *p) {
    (void)id;
    const Field *field = &world->field;
    const ParticleSettings *settings = world->settings;
    if (settings->emitter != EMITTER_AREA && settings->emitter != EMITTER_BRIGHT)
        return;
    int32_t slope =
        field->slopes[(int)((p->place.y + world->half_height) * field->nodes_per_unit + 0.5f) * field->nodes.width +
                      (int)((p->place.x + world->half_width) * field->nodes_per_unit + 0.5f)];
    float angle = (float)TAU * particles_noise(world->seed, p->place.x / settings->noise_scale,
                                               p->place.y / settings->noise_scale, world->drift + 0.5);
    float x = (float)(slope >> 16) * field->slope_unit + FAINT_SLOPE * cosf(angle);
    float y = -(float)(int16_t)slope * field->slope_unit + FAINT_SLOPE * sinf(angle);
    float gain = (float)settings->speed * (random_below(random, 2) ? 1.0f : -1.0f) / (sqrtf(x * x + y * y) + 1e-6f);
    p->velocity = (Vector3){x * gain, y * gain};
}

static void set_defaults(ParticleSettings *settings, SceneUse use) {
    settings->count = 40000;
    settings->emitter = EMITTER_BRIGHT;
    settings->substeps = 4;
    settings->lifetime = 60;
    settings->speed = 0.11;
    settings->force = 0.0004;
    settings->noise_scale = 60;
    settings->color_by = PARTICLE_COLOR_BY_SOURCE;
    settings->ramp = "mono";
    settings->trail = 0.85;
    settings->bloom = 0.1;
    settings->background = color_rgb(0x030305);
    settings->gradient = color_rgb(0x030305);
    if (use.is_still) {
        settings->count = 30000;
        settings->warmup = 60;
        settings->substeps = 120;
    }
}

const Scene scene_image = {
    .set_defaults = set_defaults,
    .reads_picture = true,
    .meter = 0.4f,
    .open = open_image,
    .see = see_image,
    .launch = launch_stroke,
    .push = particles_field_push,
};
