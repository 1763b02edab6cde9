// A scene: its defaults, and what it adds to the shared step. Its other functions are optional.
#pragma once
#include "base/random.h"
#include "fx/particles/motion/world.h"
#include "image/color/ramp.h"

// What a scene's defaults may depend on.
typedef struct {
    bool is_still;
    bool has_emitter; // the user has named one
    bool curls;
} SceneUse;

enum { CAUSE_FULL_TANK = CAUSE_FIRST_OWN };

struct Scene {
    // Required. Changes the defaults that all scenes share; the user's options are then laid on top.
    void (*set_defaults)(ParticleSettings *settings, SceneUse use);
    bool is_3d, reads_picture;
    float floor; // the y of a floor that particles bounce on; 0 for none
    float meter; // the light that automatic exposure gives to what is typical in the picture

    bool (*open)(World *world, Error *error);
    void (*close)(void *own); // the default is free()
    // Takes in a new world->picture.
    bool (*see)(World *world, Error *error);
    // Changes a particle that the emitter has just placed.
    void (*launch)(const World *world, int id, Random *random, Particle *particle);
    // Called once at the start of each step. It may use the pool.
    void (*prepare)(World *world);
    // Adds the scene's forces to the velocities of particles [from, to), which have just moved.
    void (*push)(World *world, int from, int to);
    bool moves_itself; // `open` places the particles, and `prepare` is their whole step but for the wells

    // Answers music in place of the shared strikes.
    void (*hear)(World *world, const Chord *chord);
    // Draws SPRITE_OWN. `out` is to be shaped like `backdrop`.
    bool (*draw)(const World *world, const Ramp *ramp, const Frame *backdrop, Frame *out, Error *error);
    // Turns rows of added light, in which a white streak is 1, into levels and coverage. There is then no exposure.
    void (*finish_rows)(const World *world, const Light *light, int top, int bottom);
};

extern const Scene scene_flow, scene_image, scene_swarm, scene_fountain, scene_orbit, scene_fluid, scene_gather,
    scene_discs;

// The distance between neighbours in the fluid scene at rest.
float scene_fluid_spacing(const World *world);
