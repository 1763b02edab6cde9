// Particles circle the upright axis of a cylinder, x = r cos a and z = r sin a, and wander in height and radius as
// each reads Perlin noise from its own place. What else pushes one away from its course, a spring takes back.
#include "base/memory.h"
#include "fx/particles/motion/noise.h"
#include "fx/particles/scenes/scene.h"

enum { STRANDS = 6 };
static const double RADIUS = 112, HEIGHT = 33; // of the cylinder, from its middle
static const double STRAND_WIDTH = 0.012;      // in the noise, between particles that fly together
static const double RIBBON_WIDTH = 0.16, STRAND_GAP = 0.45;
static const double LOOSE_SHARE = 0.1, LOOSE_WIDTH = 0.5;
static const double WAVES = 0.6; // the radius of the circle in the noise that a strand lies on
static const float SPRING = 0.02f, SPRING_KEEP = 0.85f;

typedef struct {
    float angle, noise_x, noise_y, height; // at the start
    Vector3 aim, pace;                     // where its course is now, and how that last moved
} Course;

typedef struct {
    double turned; // radians
    Course courses[];
} Orbits;

static Vector3 place_on_course(const World *world, const Course *course) {
    const Orbits *orbits = world->own;
    double x = course->noise_x, y = course->noise_y, wander = world->settings->wander;
    float radius = (float)(RADIUS + wander * particles_noise(world->seed, x, y, world->drift + 0.3));
    float height = (float)(course->height + wander * particles_noise(~world->seed, x, y, world->drift + 0.6));
    float angle = course->angle + (float)orbits->turned;
    return (Vector3){radius * cosf(angle), height, radius * sinf(angle)};
}

static bool open_orbit(World *world, Error *error) {
    world->own = memory_zeroed(1, sizeof(Orbits) + (size_t)world->count * sizeof(Course), error);
    return world->own;
}

// Neighbours on a strand read the noise from neighbouring places, so they wander as a ribbon.
static void launch_orbiter(const World *world, int id, Random *random, Particle *p) {
    Course *course = &((Orbits *)world->own)->courses[id];
    int strand = id % STRANDS;
    double angle = random_range(random, 0, TAU), level = (strand + 0.5) / STRANDS;
    double width = random_unit(random) < LOOSE_SHARE ? LOOSE_WIDTH : STRAND_WIDTH;
    double across = random_range(random, -RIBBON_WIDTH, RIBBON_WIDTH);
    double x = WAVES * cos(angle) + STRAND_GAP * strand + across + width * random_normal(random);
    double y = WAVES * sin(angle) + width * random_normal(random);
    double height = HEIGHT * (2 * level - 1 + width * random_normal(random));
    *course = (Course){(float)angle, (float)x, (float)y, (float)height};
    course->aim = place_on_course(world, course);
    *p = (Particle){course->aim, {0}, (float)(1 - level)};
}

static void prepare_orbit(World *world) {
    Orbits *orbits = world->own;
    orbits->turned = fmod(orbits->turned + world->settings->speed / RADIUS, TAU);
}

static float steer(float place, float velocity, float *aim, float *pace, float next) {
    float stray = (velocity - *pace) * SPRING_KEEP - (place - *aim) * SPRING;
    *pace = next - *aim;
    *aim = next;
    return *pace + stray;
}

static void push_orbiters(World *world, int from, int to) {
    for (int id = from; id < to; id++) {
        Course *course = &((Orbits *)world->own)->courses[id];
        Vector3 next = place_on_course(world, course);
        world->vx[id] = steer(world->x[id], world->vx[id], &course->aim.x, &course->pace.x, next.x);
        world->vy[id] = steer(world->y[id], world->vy[id], &course->aim.y, &course->pace.y, next.y);
        world->vz[id] = steer(world->z[id], world->vz[id], &course->aim.z, &course->pace.z, next.z);
    }
}

static void set_defaults(ParticleSettings *settings, SceneUse use) {
    settings->count = 30000;
    settings->speed = 1;
    settings->damping = 1;
    settings->edges = EDGES_NONE;
    settings->wander = 45;
    settings->evolve = 0.004;
    settings->warmup = 10;
    settings->shape = SPRITE_SPARK;
    settings->radius = 0.4;
    settings->color_by = PARTICLE_COLOR_BY_SOURCE;
    settings->ramp = "neon";
    settings->camera.rotate = (NumberList){3, {0, 14, -9}};
    settings->focus = -70;
    settings->aperture = 1.4;
    settings->trail = 0.4;
    settings->bloom = 0.35;
    if (use.is_still) {
        settings->count = 60000;
        settings->substeps = 2;
        settings->trail = 0;
    }
}

const Scene scene_orbit = {
    .set_defaults = set_defaults,
    .is_3d = true,
    .meter = 0.24f,
    .open = open_orbit,
    .launch = launch_orbiter,
    .prepare = prepare_orbit,
    .push = push_orbiters,
};
