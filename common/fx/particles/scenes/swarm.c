// A turning ring of particles falls toward wandering wells, which sling it about and draw it out into filaments.
// Wells are part of the shared step, so the scene is its defaults alone.
#include "fx/particles/scenes/scene.h"

static void set_defaults(ParticleSettings *settings, SceneUse use) {
    settings->count = 150000;
    settings->emitter = EMITTER_RING;
    settings->speed = 0.45;
    settings->damping = 0.9995;
    settings->edges = EDGES_NONE;
    settings->warmup = 300;
    settings->substeps = 3;
    settings->lifetime = 900;
    settings->wander = 22;
    settings->ramp = "aurora";
    settings->trail = 0.8;
    settings->bloom = 0.35;
    settings->wells = (Spots){3, {{-68, 10, 15}, {68, -10, 15}, {0, 0, 4}}};
    if (use.is_still) {
        settings->count = 80000;
        settings->warmup = 500;
        settings->substeps = 40;
        settings->trail = 0.5;
    }
}

const Scene scene_swarm = {
    .set_defaults = set_defaults,
    .meter = 0.32f,
};
