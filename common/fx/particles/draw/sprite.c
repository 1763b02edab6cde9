#include "fx/particles/draw/sprite.h"

#include "fx/particles/draw/sprite_kernel.h"
#include "fx/particles/scenes/scene.h"

#include <stdlib.h>
#include <string.h>

static const float LEAST_RADIUS = 0.7f;  // pixels; a smaller sprite is drawn this size, and fainter
static const float APERTURE_DEPTH = 100; // --aperture is the radius of the blur this far from the focus

static float radius_of(const World *world) {
    const ParticleSettings *settings = world->settings;
    return settings->shape == SPRITE_POINT ? SPRITE_POINT_RADIUS
           : isnan(settings->radius)       ? scene_fluid_spacing(world) / 2
                                           : (float)settings->radius;
}

// Blur and stretch spread a sprite's light over a larger area without adding to it.
BandSpan particles_make_sprite(const World *world, const Camera *camera, Size size, int id, uint32_t color,
                               Sprite *sprite) {
    const ParticleSettings *settings = world->settings;
    Particle p = particles_get(world, id);
    float half = (float)settings->motion_blur / 2;
    Projection at = camera_project(camera, p.place);
    Projection ahead =
        camera_project(camera, (Vector3){p.place.x + p.velocity.x * half, p.place.y + p.velocity.y * half,
                                         p.place.z + p.velocity.z * half});
    if (at.scale == 0 || ahead.scale == 0 || color >> 24 == 0)
        return (BandSpan){1, 0};
    float pixels = at.scale * camera->pixels_per_unit, sharp = radius_of(world) * pixels;
    float blur = (float)settings->aperture * fabsf(at.depth - (float)settings->focus) / APERTURE_DEPTH * pixels;
    float radius = clampf(sqrtf(sharp * sharp + blur * blur), LEAST_RADIUS, INFINITY), dx = ahead.x - at.x,
          dy = ahead.y - at.y;
    float area =
        radius * radius + (settings->shape == SPRITE_PICTURE ? 0 : 8 / (float)TAU * radius * sqrtf(dx * dx + dy * dy));
    *sprite = (Sprite){
        at.x - 0.5f, at.y - 0.5f, dx, dy, radius, blur, (float)(color >> 24) / 255 * sharp * sharp / area, color};
    float reach = sprite_reach(sprite, settings->shape), across = reach + fabsf(dx), down = reach + fabsf(dy),
          height = (float)size.height;
    if (at.x + across < 0 || at.x - across > (float)size.width || at.y + down < 0 || at.y - down > height)
        return (BandSpan){1, 0};
    return (BandSpan){(int16_t)((int)clampf(sprite->y - down, 0, height - 1) >> CANVAS_BAND_SHIFT),
                      (int16_t)((int)clampf(sprite->y + down, 0, height - 1) >> CANVAS_BAND_SHIFT)};
}

static int compare_entries(const void *a, const void *b) {
    uint64_t p = *(const uint64_t *)a, q = *(const uint64_t *)b;
    return (p > q) - (p < q);
}

// The high half of an entry is the depth's bits, changed so that they count down as it grows.
void particles_sort_by_depth(const World *world, const Camera *camera, uint64_t *order) {
    for (int id = 0; id < world->live; id++) {
        float depth = camera_turn(camera, particles_get(world, id).place).z + 0.0f;
        uint32_t bits;
        memcpy(&bits, &depth, sizeof bits);
        order[id] = (uint64_t)(depth < 0 ? bits : bits ^ INT32_MAX) << 32 | (uint32_t)id;
    }
    qsort(order, (size_t)world->live, sizeof *order, compare_entries);
}
