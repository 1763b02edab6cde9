// What the options of particles-render fill, and how a scene's defaults complete them.
#pragma once
#include "fx/particles/scenes/scene.h"

typedef struct {
    ParticleSettings settings;
    int scene;
    Size size;
    TextList wells, obstacles;
    Asset palette, sprite, over, midi, morph;
    bool dump;
} ParticleParams;

// NULL-terminated.
extern const char *const particle_scene_names[], *const particle_sprite_names[];

const Scene *particles_scene(const ParticleParams *params);

// Reads X,Y,SIZE. False if it is not three numbers within PARTICLES_MAX_SPOT_VALUE.
bool particles_read_spot(const char *text, Spot *spot);

// The scene's defaults with the user's options on top. The wells and obstacles have been checked.
ParticleSettings particles_settle(const ParticleParams *params, const OptionStates *states, bool is_still);
