#include "fx/particles/music/music.h"

#include "base/pool.h"
#include "fx/particles/scenes/scene.h"

static const float SPAN = 0.75f;                 // the share of the stage's width that the pitches cover
static const float LEAST_REACH = 22, REACH = 30; // units, and what full strength adds
static const float KICK = 1.5f, SPIN = 2.0f;     // units a frame, at the middle of a full strike
static const float PUSH = 1.4f;                  // units a frame, at the top of the stage
static const float LEAST_GLOW = 0.7f, FLASH_KEEP = 0.92f, LEAST_FLASH = 0.01f;

typedef struct {
    World *world;
    const Chord *chord;
} Playing;

// A strike is a column along z. Fluid lies low, so there it is struck from below.
static void strike_particles(World *world, Strike strike, int from, int to) {
    float x = (2 * strike.pitch - 1) * SPAN * (world->z ? STAGE_SIDE / 2.0f : world->half_width);
    float y = world->scene->moves_itself ? world->half_height * SPAN : 0;
    float reach = LEAST_REACH + REACH * strike.strength;
    float gain = (float)world->settings->kick * strike.strength / (float)world->settings->substeps;
    for (int id = from; id < to; id++) {
        float dx = world->x[id] - x, dy = world->y[id] - y, square = dx * dx + dy * dy;
        if (square >= reach * reach)
            continue;
        float share = 1 - square / (reach * reach), push = gain * share / (sqrtf(square) + 1);
        world->vx[id] += (dx * KICK - dy * SPIN) * push;
        world->vy[id] += (dy * KICK + dx * SPIN) * push;
        float flash = share * (LEAST_GLOW + (1 - LEAST_GLOW) * strike.strength);
        if (flash > world->flash[id]) {
            world->flash[id] = flash;
            world->flash_tint[id] = strike.pitch;
        }
    }
}

static void push_particles(World *world, float push, int from, int to) {
    float gain = PUSH * push * (float)world->settings->kick / ((float)world->settings->substeps * STAGE_SIDE / 2);
    for (int id = from; id < to; id++) {
        world->vx[id] += clampf(world->x[id], -STAGE_SIDE, STAGE_SIDE) * gain;
        world->vy[id] += clampf(world->y[id], -STAGE_SIDE, STAGE_SIDE) * gain;
    }
}

static void play_chunk(void *context, int chunk) {
    const Playing *playing = context;
    const Chord *chord = playing->chord;
    World *world = playing->world;
    int from = chunk * PARTICLE_CHUNK, to = from + particles_in_chunk(world, chunk);
    for (int id = from; id < to; id++)
        world->flash[id] = world->flash[id] > LEAST_FLASH ? world->flash[id] * FLASH_KEEP : 0;
    for (int i = 0; i < chord->count; i++)
        if (!chord->strikes[i].is_echo)
            strike_particles(world, chord->strikes[i], from, to);
    if (chord->push != 0)
        push_particles(world, chord->push, from, to);
}

void particles_play(World *world, const Chord *chord) {
    if (world->scene->hear)
        world->scene->hear(world, chord);
    else
        pool_for(particles_chunks(world), play_chunk, &(Playing){world, chord});
}
