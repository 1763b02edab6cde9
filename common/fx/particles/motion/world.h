// The particles and their stage.
#pragma once
#include "base/maths.h"
#include "fx/particles/settings.h"
#include "image/camera.h"

// Particles are worked on in chunks of this many, each chunk by one thread.
enum { PARTICLE_CHUNK = 4096 };

typedef struct Scene Scene;

typedef struct {
    Vector3 place, velocity;
    float tint; // where its starting point lies on the ramp, 0..1
} Particle;

// The slope of a height field that covers the stage; see field.h.
typedef struct {
    Size nodes;
    float nodes_per_unit;
    float *heights;   // with one more node on every side
    int32_t *slopes;  // x in the low 16 bits, y in the high
    float slope_unit; // what 1 stands for in them
} Field;

enum { MUSIC_VOICES = 4 };

typedef struct {
    float pitch;    // 0..1 over the song's range
    float strength; // 0..1
    int voice;
    bool is_echo; // it tells one voice of what another strike, or none, tells the whole stage
} Strike;

// What the music does in one frame.
typedef struct {
    const Strike *strikes;
    int count;
    float push;           // outward from the middle, -1..1
    float flash, sparkle; // 0..1
} Chord;

typedef struct {
    const Scene *scene;
    const ParticleSettings *settings; // this frame's
    const Frame *picture;             // the input, if the scene reads one
    const Frame *goal;                // the picture that the gather scene morphs into, or NULL
    float morph;                      // how far it has come, 0..1
    Size size;                        // of the output
    bool has_music;
    uint64_t seed;
    float half_width, half_height; // of the stage
    int count, live;               // particles from `live` on are still to be poured
    int64_t steps;                 // taken so far

    // One value for each particle, with room for whole vectors. A flat scene has no z or vz.
    float *x, *y, *z, *vx, *vy, *vz, *age, *tint;
    float *flash, *flash_tint; // how strongly a note has coloured it, and how; NULL without music
    float *foam;               // of the fluid, 0..1
    uint32_t *colors;          // 0xAABBGGRR, if the scene colours its particles itself

    float usual_speed; // what --color-by speed puts in the middle of the ramp
    double drift;      // how far the noise has evolved
    Field field;
    Spots wells; // where they are now
    void *own;   // the scene's
} World;

// The length of an array that has a value for each particle, and room for a last whole vector.
static inline size_t particles_capacity(const World *world) {
    enum { VECTOR_LANES = 8 };
    return (size_t)world->count + VECTOR_LANES;
}

static inline int particles_chunks(const World *world) {
    return divide_up(world->live, PARTICLE_CHUNK);
}

// How many live particles a chunk has.
static inline int particles_in_chunk(const World *world, int chunk) {
    return min_int(PARTICLE_CHUNK, world->live - chunk * PARTICLE_CHUNK);
}

static inline Particle particles_get(const World *world, int id) {
    return (Particle){{world->x[id], world->y[id], world->z ? world->z[id] : 0},
                      {world->vx[id], world->vy[id], world->z ? world->vz[id] : 0},
                      world->tint[id]};
}

static inline void particles_put(const World *world, int id, Particle p) {
    world->x[id] = p.place.x;
    world->y[id] = p.place.y;
    world->tint[id] = p.tint;
    world->vx[id] = p.velocity.x;
    world->vy[id] = p.velocity.y;
    if (world->z) {
        world->z[id] = p.place.z;
        world->vz[id] = p.velocity.z;
    }
}
