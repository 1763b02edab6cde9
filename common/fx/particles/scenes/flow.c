// Particles slide on a landscape of Perlin noise, which changes slowly. A wind carries them across it, and its hills
// fold their sheet like silk.
#include "base/pool.h"
#include "fx/particles/motion/field.h"
#include "fx/particles/motion/noise.h"
#include "fx/particles/scenes/scene.h"

enum { STEPS_PER_LANDSCAPE = 8, NODES_PER_FEATURE = 12 };
static const double OCTAVE_GAIN = 0.4, FINEST_SPACING = 0.5, COARSEST_SPACING = 2.5;

static bool open_flow(World *world, Error *error) {
    double finest = ldexp(world->settings->noise_scale, 1 - world->settings->octaves);
    return particles_field_open(world, (float)clamp(finest / NODES_PER_FEATURE, FINEST_SPACING, COARSEST_SPACING),
                                error);
}

// Hills are as high as they are wide, so the slope is about 1 at any scale. Octaves are shifted off each other's grid.
static void raise_row(void *context, int row) {
    const World *world = context;
    int width = particles_field_extent(&world->field).width;
    double scale = world->settings->noise_scale;
    for (int column = 0; column < width; column++) {
        Vector3 place = particles_field_place(world, column, row);
        double height = 0, weight = scale, frequency = 1 / scale;
        for (int octave = 1; octave <= world->settings->octaves; octave++, weight *= OCTAVE_GAIN, frequency *= 2)
            height +=
                weight * particles_noise(world->seed + octave * RANDOM_GOLDEN / 3, place.x * frequency + octave * 0.37,
                                         place.y * frequency + octave * 0.61, world->drift + octave * 0.43);
        world->field.heights[row * width + column] = (float)height;
    }
}

static void prepare_flow(World *world) {
    if (world->steps % STEPS_PER_LANDSCAPE != 0)
        return;
    pool_for(particles_field_extent(&world->field).height, raise_row, world);
    particles_field_derive(&world->field);
}

static void set_defaults(ParticleSettings *settings, SceneUse use) {
    settings->count = 100000;
    settings->warmup = 480;
    settings->substeps = 3;
    settings->lifetime = 450;
    settings->force = 0.008;
    settings->noise_scale = 80;
    settings->color_by = PARTICLE_COLOR_BY_SOURCE;
    settings->ramp = "dusk";
    settings->trail = 0.85;
    if (use.is_still) {
        settings->count = 16000;
        settings->warmup = 0;
        settings->substeps = 500;
        settings->lifetime = 0;
    }
    if (!use.has_emitter) {
        settings->emitter = EMITTER_LEFT;
        settings->speed = 0.9;
        settings->gravity[0] = 0.01;
        settings->gravity[1] = 0;
    }
    if (use.curls) {
        settings->emitter = EMITTER_AREA;
        settings->speed = 0;
        settings->gravity[0] = 0;
        settings->gravity[1] = 0;
        settings->damping = 1;
        settings->noise_scale = 110;
        settings->lifetime = 250;
    }
}

const Scene scene_flow = {
    .set_defaults = set_defaults,
    .meter = 0.2f,
    .open = open_flow,
    .prepare = prepare_flow,
    .push = particles_field_push,
};
