#include "fx/particles/draw/exposure.h"

#include "fx/particles/scenes/scene.h"

static const double METER_FOLLOW = 0.08; // the share of the way that the exposure goes in a frame

static double total_light(const Light *light) {
    size_t count = 3 * (size_t)light->cells.width * (size_t)light->cells.height;
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += light->means[i];
    return total;
}

// The meter reads one frame's share of the trails, so that it need not chase them as they build up. It opens up only
// as far as new light is arriving, or it would lift a dead trail as fast as that fades.
static void meter(Exposure *exposure, const Light *light, double trail) {
    double reading = light_meter(light) / exposure->frames_held, total = total_light(light);
    if (reading > 0) {
        double fresh = clamp((1 - trail * exposure->total / total) * exposure->frames_held, 0, 1);
        double follow = reading < exposure->metered ? METER_FOLLOW * fresh * fresh : METER_FOLLOW;
        exposure->metered = exposure->metered > 0 ? lerp(exposure->metered, reading, follow) : reading;
    }
    exposure->total = total;
}

void particles_expose(Exposure *exposure, const World *world, const Light *light) {
    const ParticleSettings *settings = world->settings;
    exposure->frames_held = exposure->frames_held * settings->trail + 1;
    exposure->gain = 1;
    if (settings->blend != LIGHT_ADD || world->scene->finish_rows)
        return;
    if (!isnan(settings->exposure)) {
        exposure->gain = settings->exposure;
        return;
    }
    meter(exposure, light, settings->trail);
    if (exposure->metered > 0)
        exposure->gain = world->scene->meter / (exposure->metered * exposure->frames_held);
}
