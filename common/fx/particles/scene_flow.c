// Particles slide on a landscape of Perlin noise, which changes slowly. A wind carries them across it, and its hills
// fold their sheet like silk.
#include "base/pool.h"
#include "fx/particles/field.h"
#include "fx/particles/noise.h"
#include "fx/particles/scene.h"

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

const Scene scene_flow = {
    .defaults = "count=100000 warmup=480 substeps=3 lifetime=450 force=0.008 noise-scale=80 color-by=source "
                "palette=dusk trail=0.85",
    .still = "count=16000 warmup=0 substeps=500 lifetime=0",
    .own_emitter = "emitter=left speed=0.9 gravity=0.01,0",
    .curl = "emitter=area speed=0 gravity=0,0 damping=1 noise-scale=110 lifetime=250",
    .meter = 0.2f,
    .open = open_flow,
    .prepare = prepare_flow,
    .push = particles_field_push,
};
