// Sparks are thrown up from a floor, fall back and bounce. The emitter's shape lies flat on the floor.
#include "fx/particles/motion/collide.h"
#include "fx/particles/scenes/scene.h"

enum { FLOOR_Y = 62 };
static const double SPREAD = 0.13; // the deviation of the sideways speed, as a share of the whole
static const double STRAY_SHARE = 0.2, STRAY_SPREAD = 0.3; // some sparks fly wider
static const double WEAKEST = 0.55;                        // of --speed

static void launch_spark(const World *world, int id, Random *random, Particle *p) {
    (void)id;
    double strength = sqrt(random_unit(random)), speed = world->settings->speed * lerp(WEAKEST, 1, strength);
    double spread = random_unit(random) < STRAY_SHARE ? STRAY_SPREAD : SPREAD;
    double x = spread * random_normal(random), z = spread * random_normal(random);
    speed /= sqrt(1 + x * x + z * z);
    p->velocity = (Vector3){(float)(x * speed), (float)-speed, (float)(z * speed)};
    p->place = (Vector3){p->place.x, FLOOR_Y, p->place.y};
    // Part of a step has gone already, or each step's sparks would leave as one shell.
    particles_travel(world, p, random_unit(random));
    p->tint = (float)strength;
}

static void set_defaults(ParticleSettings *settings, SceneUse use) {
    settings->count = 6000;
    settings->emitter = EMITTER_POINT;
    settings->speed = 5.4;
    settings->gravity[0] = 0;
    settings->gravity[1] = 0.085;
    settings->damping = 0.995;
    settings->bounce = 0.42;
    settings->edges = EDGES_NONE;
    settings->lifetime = 220;
    settings->warmup = 260;
    settings->shape = SPRITE_SPARK;
    settings->radius = 0.55;
    settings->color_by = PARTICLE_COLOR_BY_AGE;
    settings->ramp = "ember";
    settings->camera.rotate = (NumberList){2, {0, 10}};
    settings->aperture = 1.1;
    settings->trail = 0.55;
    settings->bloom = 0.4;
    settings->background = color_rgb(0x04040c);
    settings->gradient = color_rgb(0x160a12);
    if (use.is_still) {
        settings->count = 2800;
        settings->substeps = 7;
    }
}

const Scene scene_fountain = {
    .set_defaults = set_defaults,
    .is_3d = true,
    .floor = FLOOR_Y,
    .meter = 0.27f,
    .launch = launch_spark,
};
