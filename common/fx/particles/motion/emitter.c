#include "fx/particles/motion/emitter.h"

#include "fx/particles/motion/collide.h"
#include "fx/particles/motion/noise.h"
#include "fx/particles/scenes/scene.h"

enum { MAX_TRIES = 48 };
static const float RING_RADIUS = 70, RING_WIDTH = 1.5f, POINT_RADIUS = 0.5f;
static const float TINT_PATCH = 110;     // the size of the patches of colour that an area starts with
static const float BRIGHT_FLOOR = 0.02f; // the chance that the bright emitter keeps a black place

static Color color_under(const World *world, Vector3 place) {
    const Frame *picture = world->picture;
    float u = (place.x / world->half_width + 1) / 2, v = (place.y / world->half_height + 1) / 2;
    return frame_get(picture, (int)clampf(u * (float)picture->width, 0, (float)picture->width - 1),
                     (int)clampf(v * (float)picture->height, 0, (float)picture->height - 1));
}

// The velocity is a direction. A disc and a ring turn clockwise, a point bursts, and a side blows inward.
static Particle draw_place(const World *world, Random *random) {
    float a = (float)random_unit(random), b = (float)random_unit(random);
    float right = world->half_width, bottom = world->half_height, along = 2 * a - 1;
    Emitter emitter = world->settings->emitter;
    switch (emitter) {
    case EMITTER_LEFT:
        return (Particle){{-right, along * bottom}, {1, 0}, a};
    case EMITTER_RIGHT:
        return (Particle){{right, along * bottom}, {-1, 0}, a};
    case EMITTER_TOP:
        return (Particle){{along * right, -bottom}, {0, 1}, a};
    case EMITTER_BOTTOM:
        return (Particle){{along * right, bottom}, {0, -1}, a};
    case EMITTER_DISC:
    case EMITTER_RING:
    case EMITTER_POINT: {
        float x = cosf((float)TAU * a), y = sinf((float)TAU * a);
        if (emitter == EMITTER_POINT)
            return (Particle){{x * POINT_RADIUS * b, y * POINT_RADIUS * b}, {x, y}, fabsf(along)};
        float radius = emitter == EMITTER_DISC ? RING_RADIUS * sqrtf(b) : RING_RADIUS + RING_WIDTH * (b - 0.5f);
        return (Particle){{x * radius, y * radius}, {-y, x}, emitter == EMITTER_DISC ? 1 - b : fabsf(along)};
    }
    case EMITTER_RANDOM: {
        float vx = (float)random_range(random, -1, 1), vy = (float)random_range(random, -1, 1);
        return (Particle){{along * right, (2 * b - 1) * bottom}, {vx, vy}, (1 + vx) / 2};
    }
    default:
        return (Particle){{along * right, (2 * b - 1) * bottom}};
    }
}

// The first life of all is spread evenly, so that the picture emerges.
static bool is_wanted(const World *world, Random *random, Vector3 place) {
    if (world->settings->emitter == EMITTER_BRIGHT && world->steps > 0) {
        Color color = color_under(world, place);
        if (random_unit(random) > BRIGHT_FLOOR + color_luma(color) * (float)color.a / (255 * 255))
            return false;
    }
    return !particles_in_obstacle(world, place);
}

Particle particles_emit(const World *world, int id) {
    Random random = random_stream(world->seed, (uint64_t)id);
    Emitter emitter = world->settings->emitter;
    float speed = (float)world->settings->speed;
    Particle p = draw_place(world, &random);
    for (int tries = 1; tries < MAX_TRIES && !is_wanted(world, &random, p.place); tries++)
        p = draw_place(world, &random);
    if (emitter == EMITTER_AREA || emitter == EMITTER_BRIGHT) {
        p.tint = 0.5f + particles_noise(~world->seed, p.place.x / TINT_PATCH, p.place.y / TINT_PATCH, 0.5);
        if (speed != 0)
            p.velocity = (Vector3){cosf((float)TAU * p.tint), sinf((float)TAU * p.tint)};
    }
    p.velocity.x *= speed;
    p.velocity.y *= speed;
    if (world->scene->launch)
        world->scene->launch(world, id, &random, &p);
    if (world->settings->obstacles.count > 0)
        particles_travel(world, &p, 0);
    return p;
}
