#include "fx/particles/motion/simulation.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/motion/collide.h"
#include "fx/particles/motion/emitter.h"
#include "fx/particles/motion/motion_kernel.h"
#include "fx/particles/scenes/scene.h"

enum { SPEED_SAMPLES = 256 };
enum { KEY_AGES = 1, KEY_WELLS };
static const float SPEED_FOLLOW = 0.02f;    // the share of the way that usual_speed goes in a step
static const double WELL_TURNS = 1 / 900.0; // of a wandering well in a step, about

// First lives are cut short at random, so that the particles do not all end together. Those from a side wait
// one move outside it, or their first would leave a dark strip.
static void populate_chunk(void *context, int chunk) {
    World *world = context;
    bool from_side = world->settings->emitter >= EMITTER_LEFT && world->settings->emitter <= EMITTER_BOTTOM;
    Random random = random_stream(random_key(~world->seed, KEY_AGES), (uint64_t)chunk);
    for (int id = chunk * PARTICLE_CHUNK, end = id + particles_in_chunk(world, chunk); id < end; id++) {
        Particle p = particles_emit(world, id);
        if (from_side) {
            p.place.x -= p.velocity.x;
            p.place.y -= p.velocity.y;
        }
        particles_put(world, id, p);
        world->age[id] = (float)random_below(&random, world->settings->lifetime);
    }
}

bool particles_open(World *world, Error *error) {
    const Size size = world->size;
    const Scene *scene = world->scene;
    float half_unit = STAGE_SIDE / 2.0f / (float)min_int(size.width, size.height);
    world->half_width = (float)size.width * half_unit;
    world->half_height = (float)size.height * half_unit;
    world->count = world->live = world->settings->count;
    bool flashes = world->has_music && !scene->hear;
    const struct {
        float **array;
        bool wanted;
    } arrays[] = {{&world->x, true},         {&world->y, true},
                  {&world->vx, true},        {&world->vy, true},
                  {&world->age, true},       {&world->tint, true},
                  {&world->z, scene->is_3d}, {&world->vz, scene->is_3d},
                  {&world->flash, flashes},  {&world->flash_tint, flashes}};
    for (int i = 0; i < COUNT_OF(arrays); i++) {
        if (!arrays[i].wanted)
            continue;
        *arrays[i].array = memory_zeroed(particles_capacity(world), sizeof(float), error);
        if (!*arrays[i].array)
            return false;
    }
    if ((scene->open && !scene->open(world, error)) || (scene->see && !scene->see(world, error)))
        return false;
    if (!scene->moves_itself)
        pool_for(particles_chunks(world), populate_chunk, world);
    return true;
}

void particles_close(World *world) {
    void *blocks[] = {world->x,
                      world->y,
                      world->z,
                      world->vx,
                      world->vy,
                      world->vz,
                      world->age,
                      world->tint,
                      world->flash,
                      world->flash_tint,
                      world->colors,
                      world->foam,
                      world->field.heights,
                      world->field.slopes};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    if (world->own)
        (world->scene->close ? world->scene->close : free)(world->own);
}

// Each well runs round its own place on a Lissajous figure.
static void move_wells(World *world) {
    Random random = random_stream(~world->seed, KEY_WELLS);
    double angle = TAU * WELL_TURNS * (double)world->steps, wander = world->settings->wander;
    world->wells = world->settings->wells;
    for (Spot *well = world->wells.items; well < world->wells.items + world->wells.count; well++) {
        double phase = random_range(&random, 0, TAU);
        well->x += wander * cos(phase + angle * random_range(&random, 0.7, 1.3));
        well->y += wander * sin(phase + angle * random_range(&random, 0.7, 1.3));
    }
}

static void follow_speed(World *world) {
    int samples = min_int(world->live, SPEED_SAMPLES);
    float sum = 0;
    for (int id = 0; id < samples; id++) {
        Vector3 v = particles_get(world, id).velocity;
        sum += sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
    }
    world->usual_speed +=
        (sum / (float)samples - world->usual_speed) * fmaxf(SPEED_FOLLOW, 4.0f / (float)(world->steps + 4));
}

void particles_begin_step(World *world) {
    move_wells(world);
    if (!world->scene->moves_itself)
        follow_speed(world);
    if (world->scene->prepare)
        world->scene->prepare(world);
    world->steps++;
    world->drift += world->settings->evolve;
}

static float wrap(float x, float half) {
    return fabsf(x) <= half ? x : clampf(x - 2 * half * floorf((x + half) / (2 * half)), -half, half);
}

// The move of a particle that may meet something on its way, or whose life is over.
static void move_with_care(World *world, int id) {
    const ParticleSettings *settings = world->settings;
    Particle p = particles_get(world, id);
    particles_travel(world, &p, 1);
    if (settings->edges == EDGES_WRAP) {
        p.place.x = wrap(p.place.x, world->half_width);
        p.place.y = wrap(p.place.y, world->half_height);
    }
    bool left = fabsf(p.place.x) > world->half_width || fabsf(p.place.y) > world->half_height;
    if ((left && settings->edges == EDGES_RESPAWN) ||
        (settings->lifetime > 0 && world->age[id] >= (float)settings->lifetime)) {
        p = particles_emit(world, id);
        world->age[id] = 0;
    }
    particles_put(world, id, p);
}

void particles_step_chunk(World *world, int chunk) {
    int from = chunk * PARTICLE_CHUNK, to = from + particles_in_chunk(world, chunk), held[PARTICLE_CHUNK];
    const Scene *scene = world->scene;
    int count = scene->moves_itself ? 0 : DISPATCH(particles_move)(world, from, to, held);
    for (int i = 0; i < count; i++)
        move_with_care(world, held[i]);
    if (scene->push)
        scene->push(world, from, to);
    if (world->wells.count > 0)
        DISPATCH(particles_pull)(world, from, to);
    if (!scene->moves_itself)
        DISPATCH(particles_damp)(world, from, to);
}
