#include "fx/particles/params.h"

#include "base/text.h"

#include <math.h>

#define GIVEN(field) OPTION_GIVEN(states, ParticleParams, field)

const char *const particle_scene_names[] = {"flow",  "image",  "swarm", "fountain", "orbit",
                                            "fluid", "gather", "discs", NULL};
const char *const particle_sprite_names[] = {"point", "disc", "ring", "spark", NULL};

const Scene *particles_scene(const ParticleParams *params) {
    static const Scene *const scenes[] = {&scene_flow,  &scene_image, &scene_swarm,  &scene_fountain,
                                          &scene_orbit, &scene_fluid, &scene_gather, &scene_discs};
    return scenes[params->scene];
}

bool particles_read_spot(const char *text, Spot *spot) {
    double values[3];
    if (option_read_numbers(text, values, 3) != 3)
        return false;
    *spot = (Spot){values[0], values[1], values[2]};
    return fmax(fmax(fabs(spot->x), fabs(spot->y)), fabs(spot->size)) <= PARTICLES_MAX_SPOT_VALUE;
}

static void read_spots(TextList texts, Spots *spots) {
    if (texts.count > 0)
        spots->count = texts.count;
    for (int i = 0; i < texts.count; i++)
        particles_read_spot(texts.items[i], &spots->items[i]);
}

static void set_shared_defaults(ParticleSettings *settings) {
    settings->emitter = EMITTER_AREA;
    settings->edges = EDGES_RESPAWN;
    settings->warmup = 0;
    settings->substeps = 1;
    settings->lifetime = 0;
    settings->speed = 0;
    settings->force = 0;
    settings->damping = 0.99;
    settings->gravity[0] = 0;
    settings->gravity[1] = 0;
    settings->bounce = 0.8;
    settings->noise_scale = 110;
    settings->evolve = 0.0008;
    settings->wander = 28;
    settings->shape = SPRITE_POINT;
    settings->radius = 1;
    settings->color_by = PARTICLE_COLOR_BY_SPEED;
    settings->bloom = 0.25;
    settings->background = color_rgb(0x05050e);
    settings->gradient = color_rgb(0x0b0818);
    settings->camera.rotate = (NumberList){2, {0, 0}};
    settings->focus = 0;
    settings->aperture = 0;
}

ParticleSettings particles_settle(const ParticleParams *params, const OptionStates *states, bool is_still) {
    ParticleParams settled = *params;
    ParticleSettings *settings = &settled.settings;
    set_shared_defaults(settings);
    particles_scene(params)->set_defaults(settings, (SceneUse){is_still, GIVEN(settings.emitter), settings->curl});
    option_copy_given(states, &settled, params);
    read_spots(params->wells, &settings->wells);
    read_spots(params->obstacles, &settings->obstacles);
    if (params->sprite.name) {
        int named = text_find_name(particle_sprite_names, params->sprite.name);
        settings->shape = named < 0 ? SPRITE_PICTURE : (SpriteShape)named;
    }
    if (GIVEN(settings.background) && !GIVEN(settings.gradient))
        settings->gradient = settings->background;
    if (settings->blend != LIGHT_ADD && !GIVEN(settings.bloom))
        settings->bloom = 0;
    if (settings->shape == SPRITE_PICTURE && !GIVEN(settings.color_by))
        settings->ramp = "white";
    return *settings;
}
