// Sparks are thrown up from a floor, fall back and bounce. The emitter's shape lies flat on the floor.
#include "fx/particles/collide.h"
#include "fx/particles/scene.h"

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

const Scene scene_fountain = {
    .defaults = "count=6000 emitter=point speed=5.4 gravity=0,0.085 damping=0.995 bounce=0.42 edges=none lifetime=220 "
                "warmup=260 sprite=spark radius=0.55 color-by=age palette=ember rotate=0,10 aperture=1.1 trail=0.55 "
                "bloom=0.4 background=04040c gradient=160a12",
    .still = "count=2800 substeps=7",
    .is_3d = true,
    .floor = FLOOR_Y,
    .meter = 0.27f,
    .launch = launch_spark,
};
