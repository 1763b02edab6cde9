// What the user decides. Lengths are in stage units, times in steps.
// The stage has its origin in the middle of the picture, x to the right, y down and z away from the viewer, and the
// picture's shorter side is STAGE_SIDE units long.
#pragma once
#include "effect/camera_options.h"
#include "image/light/light.h"

enum { STAGE_SIDE = 200, PARTICLES_MAX_COUNT = 50000000, PARTICLES_MAX_SPOTS = 64, PARTICLES_MAX_SPOT_VALUE = 100000 };

typedef enum { EDGES_RESPAWN, EDGES_WRAP, EDGES_BOUNCE, EDGES_NONE } Edges;
typedef enum {
    PARTICLE_COLOR_BY_SPEED,
    PARTICLE_COLOR_BY_AGE,
    PARTICLE_COLOR_BY_ANGLE,
    PARTICLE_COLOR_BY_SOURCE
} ParticleColorBy;
// SPRITE_OWN is drawn by the scene.
typedef enum {
    SPRITE_POINT,
    SPRITE_DISC,
    SPRITE_RING,
    SPRITE_SPARK,
    SPRITE_PICTURE,
    SPRITE_LIQUID,
    SPRITE_OWN
} SpriteShape;

typedef enum {
    EMITTER_AREA,
    EMITTER_DISC,
    EMITTER_RING,
    EMITTER_POINT,
    EMITTER_LEFT,
    EMITTER_RIGHT,
    EMITTER_TOP,
    EMITTER_BOTTOM,
    EMITTER_BRIGHT,
    EMITTER_DAM,
    EMITTER_POUR,
    EMITTER_RANDOM
} Emitter;

// A well and its strength, or an obstacle and its radius.
typedef struct {
    double x, y, size;
} Spot;

typedef struct {
    int count;
    Spot items[PARTICLES_MAX_SPOTS];
} Spots;

typedef struct {
    int count, warmup, substeps, lifetime, octaves;
    Emitter emitter;
    Edges edges;
    double speed, force, damping, gravity[2], bounce, noise_scale, evolve, wander, viscosity, kick, scatter;
    bool curl;
    Spots wells, obstacles;

    SpriteShape shape;
    LightBlend blend;
    ParticleColorBy color_by;
    double radius, motion_blur, trail, bloom, brightness;
    double exposure; // NAN for automatic
    Color background, gradient;
    const char *ramp; // for when the user names no palette
    CameraOptions camera;
    double focus, aperture;
} ParticleSettings;
