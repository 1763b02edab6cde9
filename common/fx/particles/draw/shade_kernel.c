#include "fx/particles/draw/shade_kernel.h"

#include "image/pixels.h"

static const float FADE_IN = 0.06f, FADE_OUT = 0.25f; // shares of a lifetime
static const float MIDDLE_AGE = 200;                  // steps, where there is no lifetime
static const float UNSTRUCK = 0.2f;                   // the light of a particle that no note has touched

SIMD_INLINE f32x8 own_tone(const World *world, int i) {
    ParticleColorBy color_by = world->settings->color_by;
    if (color_by == PARTICLE_COLOR_BY_SOURCE)
        return f32x8_load(world->tint + i);
    if (color_by == PARTICLE_COLOR_BY_AGE) {
        f32x8 age = f32x8_load(world->age + i);
        return world->settings->lifetime > 0 ? 1 - age / (float)world->settings->lifetime
                                             : MIDDLE_AGE / (MIDDLE_AGE + age);
    }
    f32x8 vx = f32x8_load(world->vx + i), vy = f32x8_load(world->vy + i);
    f32x8 vz = world->z ? f32x8_load(world->vz + i) : f32x8_all(0), square = vx * vx + vy * vy + vz * vz + 1e-20f;
    if (color_by == PARTICLE_COLOR_BY_ANGLE)
        return 0.5f + (0.4f * vx - 0.3f * vy) / f32x8_sqrt(square);
    return square / (square + world->usual_speed * world->usual_speed);
}

SIMD_INLINE f32x8 with_flash(const World *world, int i, f32x8 tone) {
    if (world->flash)
        tone += (f32x8_load(world->flash_tint + i) - tone) * f32x8_min(2 * f32x8_load(world->flash + i), f32x8_all(1));
    return f32x8_clamp(tone, 0, 1);
}

void KERNEL(particles_tones)(const World *world, int chunk, float *tones) {
    for (int i = 0, count = particles_in_chunk(world, chunk), from = chunk * PARTICLE_CHUNK; i < count; i += LANES)
        f32x8_store(tones + i, with_flash(world, from + i, own_tone(world, from + i)));
}

SIMD_INLINE i32x8 ramp_color(const World *world, Paint paint, int i, f32x8 tone) {
    return i32x8_gather(paint.ramp->colors, 4 * i32x8_from(with_flash(world, i, tone) * (RAMP_STEPS - 1) + 0.5f));
}

// The crowd already shows the picture's brightness once, so a colour is lifted half way to full.
// A ramp may be all white, so there the brightness goes into the opacity.
SIMD_INLINE i32x8 picture_color(const World *world, Paint paint, int i) {
    const Frame *picture = world->picture;
    float width = (float)picture->width, height = (float)picture->height;
    i32x8 x = i32x8_from(f32x8_clamp((f32x8_load(world->x + i) / world->half_width + 1) * (width / 2), 0, width - 1));
    i32x8 y =
        i32x8_from(f32x8_clamp((f32x8_load(world->y + i) / world->half_height + 1) * (height / 2), 0, height - 1));
    Pixels p = pixels_unpack(i32x8_gather(picture->pixels, (y * picture->width + x) * picture->channels));
    if (picture->channels == 4)
        p = pixels_premultiply(p);
    f32x8 luma = LUMA_OF(p.r, p.g, p.b) / 255;
    if (paint.tints_picture) {
        Pixels tinted = pixels_unpack(ramp_color(world, paint, i, luma));
        tinted.a *= luma * luma;
        return pixels_pack(tinted);
    }
    f32x8 lift = f32x8_sqrt(255 / (f32x8_max(f32x8_max(p.r, p.g), p.b) + 8));
    i32x8 own = pixels_pack((Pixels){p.r * lift, p.g * lift, p.b * lift, f32x8_all(255)});
    return world->flash ? i32x8_select(f32x8_load(world->flash + i) > 0.5f, ramp_color(world, paint, i, luma), own)
                        : own;
}

void KERNEL(particles_colors)(const World *world, Paint paint, int chunk, uint32_t *colors) {
    const ParticleSettings *settings = world->settings;
    if (world->colors) {
        memcpy(colors, world->colors + chunk * PARTICLE_CHUNK,
               (size_t)divide_up(particles_in_chunk(world, chunk), LANES) * sizeof(i32x8));
        return;
    }
    bool from_picture = world->picture && settings->color_by == PARTICLE_COLOR_BY_SOURCE;
    float lifetime = (float)settings->lifetime, rise = 1 / (1 + FADE_IN * lifetime),
          fall = 1 / (1 + FADE_OUT * lifetime);
    for (int at = 0, count = particles_in_chunk(world, chunk), i = chunk * PARTICLE_CHUNK; at < count;
         at += LANES, i += LANES) {
        i32x8 color = from_picture ? picture_color(world, paint, i) : ramp_color(world, paint, i, own_tone(world, i));
        f32x8 alpha = f32x8_from((i32x8)((u32x8)color >> 24)), age = f32x8_load(world->age + i);
        if (lifetime > 0)
            alpha *= f32x8_clamp(f32x8_min((age + 1) * rise, (lifetime + 1 - age) * fall), 0, 1);
        if (world->flash && settings->blend == LIGHT_ADD)
            alpha *= UNSTRUCK + (1 - UNSTRUCK) * f32x8_load(world->flash + i);
        i32x8_store(colors + at, (color & 0xffffff) | (i32x8)((u32x8)i32x8_from(alpha + 0.5f) << 24));
    }
}
