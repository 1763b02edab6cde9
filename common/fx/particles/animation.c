#include "fx/particles/animation.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/draw/sparkle.h"
#include "fx/particles/draw/sprite.h"
#include "fx/particles/draw/streak_kernel.h"
#include "fx/particles/motion/simulation.h"
#include "fx/particles/music/music.h"
#include "fx/particles/scenes/scene.h"

enum { MOST_WARM_FRAMES = 40 };
static const double FAINT_TRAIL = 0.02;                   // warm-up frames that would fade below this are not drawn
static const float REST_LIGHT = 0.6f, FLASH_LIGHT = 1.2f; // of the exposure: between flashes, and what one adds
static const float GLINT_LIGHT = 4;                       // exposed
static const float SHAKE_KEEP = 0.8f;                     // in a frame
static const double SNARE_STRIDE = 0.382, SNARE_TOP = 0.07, SNARE_BOTTOM = 0.24; // along the ramp; and how bright

// Some chunks, from `first` on, whose marks go to the canvas's next trays.
typedef struct {
    ParticleAnimation *animation;
    Canvas *canvas;
    Camera camera;
    int first;
    bool sorted;
} Load;

static double pixels_per_unit(const ParticleAnimation *animation) {
    return (double)min_int(animation->world.size.width, animation->world.size.height) / STAGE_SIDE;
}

static bool is_turned(const ParticleSettings *settings) {
    for (int i = 0; i < settings->camera.rotate.count; i++)
        if (settings->camera.rotate.values[i] != 0)
            return true;
    return false;
}

// Streaks have one pixel's light at any size of picture. This makes it that of a point sprite.
static float streak_light(const ParticleAnimation *animation) {
    if (animation->world.scene->finish_rows)
        return 1;
    return (float)(TAU / 2 * pow(SPRITE_POINT_RADIUS * pixels_per_unit(animation), 2));
}

static void step_chunk(void *context, int chunk) {
    ParticleAnimation *animation = context;
    particles_step_chunk(&animation->world, chunk);
}

static void step_unseen(ParticleAnimation *animation) {
    particles_begin_step(&animation->world);
    pool_for(particles_chunks(&animation->world), step_chunk, animation);
}

// The chunk is stepped here too, while it is in the cache.
static bool load_streaks(void *context, int index, Error *error) {
    const Load *load = context;
    World *world = &load->animation->world;
    int chunk = load->first + index;
    uint32_t colors[PARTICLE_CHUNK];
    Streak streaks[PARTICLE_CHUNK];
    BandSpan spans[PARTICLE_CHUNK];
    particles_step_chunk(world, chunk);
    DISPATCH(particles_colors)(world, load->animation->paint, chunk, colors);
    DISPATCH(particles_make_streaks)(world, load->animation->world.size, chunk, colors, streaks, spans);
    return particles_canvas_fill(load->canvas, load->canvas->filled + index, streaks, spans,
                                 particles_in_chunk(world, chunk), error);
}

static bool load_sprites(void *context, int index, Error *error) {
    const Load *load = context;
    const ParticleAnimation *animation = load->animation;
    int from = (load->first + index) * PARTICLE_CHUNK,
        count = particles_in_chunk(&animation->world, load->first + index);
    Sprite sprites[PARTICLE_CHUNK];
    BandSpan spans[PARTICLE_CHUNK];
    for (int i = 0; i < count; i++) {
        int id = load->sorted ? (int)(animation->order[from + i] & UINT32_MAX) : from + i;
        spans[i] = particles_make_sprite(&animation->world, &load->camera, animation->world.size, id,
                                         animation->colors[id], &sprites[i]);
    }
    return particles_canvas_fill(load->canvas, load->canvas->filled + index, sprites, spans, count, error);
}

// The canvas is flushed whenever its trays run out, so the memory for marks is bounded.
static bool load_chunks(Load load, Error *error) {
    Canvas *canvas = load.canvas;
    for (int chunks = particles_chunks(&load.animation->world); load.first < chunks;) {
        if (canvas->filled == CANVAS_TRAYS)
            particles_canvas_flush(canvas, false);
        int count = min_int(chunks - load.first, CANVAS_TRAYS - canvas->filled);
        if (!pool_try(count, canvas->has_streaks ? load_streaks : load_sprites, &load, error))
            return false;
        canvas->filled += count;
        load.first += count;
    }
    return true;
}

static void step_and_color_chunk(void *context, int chunk) {
    ParticleAnimation *animation = context;
    particles_step_chunk(&animation->world, chunk);
    DISPATCH(particles_colors)(&animation->world, animation->paint, chunk, animation->colors + chunk * PARTICLE_CHUNK);
}

static Camera camera_of(const ParticleAnimation *animation, int eye_index) {
    const CameraOptions *options = &animation->world.settings->camera;
    Camera camera = camera_make(options->rotate.values, options->rotate.count, options->focal, animation->world.size,
                                pixels_per_unit(animation));
    Eye eye = animation->eyes == 1 ? EYE_MIDDLE : eye_index == 0 ? EYE_LEFT : EYE_RIGHT;
    return camera_for_eye(camera, eye, options->eye_distance);
}

// Adding and screening give the same picture in any order, so only the other blends sort.
static bool step_as_sprites(ParticleAnimation *animation, Error *error) {
    World *world = &animation->world;
    const ParticleSettings *settings = world->settings;
    Camera camera = camera_of(animation, 0);
    bool sorted =
        (settings->blend == LIGHT_OVER || settings->blend == LIGHT_DIFFERENCE) && (world->z || is_turned(settings));
    if (!animation->colors)
        animation->colors = memory_array(particles_capacity(world), sizeof *animation->colors, error);
    if (sorted && !animation->order)
        animation->order = memory_array((size_t)world->count, sizeof *animation->order, error);
    if (!animation->colors || (sorted && !animation->order))
        return false;
    pool_for(particles_chunks(world), step_and_color_chunk, animation);
    if (sorted)
        particles_sort_by_depth(world, &camera, animation->order);
    for (int i = 0; i < animation->eyes; i++) {
        Canvas *canvas = &animation->canvases[i];
        if (canvas->blend == LIGHT_DIFFERENCE && canvas->filled > 0)
            particles_canvas_flush(canvas, false);
        if (!load_chunks((Load){animation, canvas, camera_of(animation, i), 0, sorted}, error))
            return false;
    }
    return true;
}

// How the light is laid on the backdrop.
static LightBlend blend_of(const ParticleAnimation *animation) {
    return animation->world.scene->finish_rows ? LIGHT_OVER : animation->world.settings->blend;
}

// Points and sparks are too fine to invert each other: a crowd of them would only be grey.
// A trail fades by steps, one for each frame; the taper turns them into a slope.
static void ready_canvas(const ParticleAnimation *animation, Canvas *canvas, bool has_streaks) {
    const ParticleSettings *settings = animation->world.settings;
    bool is_fine = settings->shape == SPRITE_POINT || settings->shape == SPRITE_SPARK;
    float trail = (float)settings->trail;
    canvas->has_streaks = has_streaks;
    canvas->shape = settings->shape;
    canvas->blend = settings->blend == LIGHT_DIFFERENCE && is_fine ? LIGHT_OVER : settings->blend;
    canvas->texture = animation->texture;
    canvas->keep = trail;
    canvas->taper = trail > 0 && settings->substeps == 1 ? (1 - trail) / (1 + trail) : 0;
    canvas->streak_light = streak_light(animation);
}

void particles_animation_hear(ParticleAnimation *animation, const Chord *chord) {
    float kick = (float)animation->world.settings->kick;
    animation->flash = chord->flash * fminf(kick, 2);
    animation->sparkle = chord->sparkle * fminf(kick, 1);
    animation->shake *= SHAKE_KEEP;
    for (int i = 0; i < chord->count; i++)
        if (!chord->strikes[i].is_echo)
            animation->shake = fmaxf(animation->shake, chord->strikes[i].strength * kick);
    particles_play(&animation->world, chord);
}

bool particles_animation_advance(ParticleAnimation *animation, Error *error) {
    const ParticleSettings *settings = animation->world.settings;
    bool has_streaks = settings->shape == SPRITE_POINT && settings->blend == LIGHT_ADD && !animation->world.z &&
                       !is_turned(settings) && settings->aperture == 0;
    for (int i = 0; i < animation->eyes; i++)
        ready_canvas(animation, &animation->canvases[i], has_streaks);
    for (int step = 0; step < settings->substeps; step++) {
        if (animation->eyes == 0) {
            step_unseen(animation);
            continue;
        }
        particles_begin_step(&animation->world);
        if (!(has_streaks ? load_chunks((Load){animation, animation->canvases}, error)
                          : step_as_sprites(animation, error)))
            return false;
    }
    for (int i = 0; i < animation->eyes; i++)
        particles_canvas_flush(&animation->canvases[i], true);
    if (animation->eyes > 0)
        particles_expose(&animation->exposure, &animation->world, &animation->canvases->light);
    for (int i = 0; i < animation->eyes && animation->sparkle > 0; i++) {
        Camera camera = camera_of(animation, i);
        float white = blend_of(animation) == LIGHT_ADD ? GLINT_LIGHT / (float)fmax(animation->exposure.gain, 1e-6) : 1;
        particles_sparkle(&animation->world, &camera, animation->sparkle, white, &animation->canvases[i].light);
    }
    return true;
}

// The end of the warm-up is drawn as frames, so that the first picture has its trails.
static bool warm_up(ParticleAnimation *animation, Error *error) {
    const ParticleSettings *settings = animation->world.settings;
    int frames = 0;
    while (frames < MOST_WARM_FRAMES && frames < settings->warmup / settings->substeps &&
           pow(settings->trail, frames + 1) > FAINT_TRAIL)
        frames++;
    for (int step = frames * settings->substeps; step < settings->warmup; step++)
        step_unseen(animation);
    for (int frame = 0; frame < frames; frame++)
        if (!particles_animation_advance(animation, error))
            return false;
    return true;
}

bool particles_animation_open(ParticleAnimation *animation, Error *error) {
    const ParticleSettings *settings = animation->world.settings;
    if (!frame_check_size(animation->world.size.width, animation->world.size.height, error) ||
        !particles_open(&animation->world, error))
        return false;
    if (animation->is_drawn && settings->shape == SPRITE_LIQUID) {
        if (!particles_liquid_open(&animation->liquid, &animation->world, animation->world.size, error))
            return false;
    } else if (animation->is_drawn && settings->shape != SPRITE_OWN) {
        animation->canvases = memory_zeroed(2, sizeof(Canvas), error);
        if (!animation->canvases)
            return false;
        while (animation->eyes < (settings->camera.anaglyph ? 2 : 1))
            if (!particles_canvas_open(&animation->canvases[animation->eyes++], &animation->world, error))
                return false;
    }
    return warm_up(animation, error);
}

void particles_animation_close(ParticleAnimation *animation) {
    particles_close(&animation->world);
    for (int i = 0; i < animation->eyes; i++)
        particles_canvas_close(&animation->canvases[i]);
    particles_liquid_close(&animation->liquid);
    frame_free(&animation->backdrop.frame);
    frame_free(&animation->right_view);
    free(animation->canvases);
    free(animation->colors);
    free(animation->order);
}

// After a snare, each end of the gradient takes on some of a colour from the ramp.
static Color after_snares(const ParticleAnimation *animation, Color color, double offset, double share) {
    Color mixed = color_mix(
        color, ramp_at(animation->paint.ramp, (float)fmod(animation->snares * SNARE_STRIDE + offset, 1)), share);
    return animation->snares == 0 || animation->is_layer ? color : mixed;
}

static bool draw_light(ParticleAnimation *animation, const Frame *backdrop, Frame *out, Buffer *deep, Error *error) {
    const ParticleSettings *settings = animation->world.settings;
    LightTonemap tonemap = {blend_of(animation), .bloom = (float)settings->bloom};
    double flash = tonemap.blend == LIGHT_ADD && animation->flashes ? REST_LIGHT + FLASH_LIGHT * animation->flash : 1;
    tonemap.gain = (float)fmin(animation->exposure.gain * settings->brightness * flash, 1e12);
    if (deep && animation->eyes == 1) {
        size_t bytes = frame_bytes(backdrop) * sizeof(uint16_t);
        if (!buffer_reserve(deep, bytes, error))
            return false;
        deep->size = bytes;
        tonemap.deep = (uint16_t *)deep->data;
    }
    for (int i = 0; i < animation->eyes; i++)
        if (!light_tonemap(&animation->canvases[i].light, tonemap, backdrop, i == 0 ? out : &animation->right_view,
                           error))
            return false;
    if (animation->eyes == 2)
        camera_anaglyph(out, &animation->right_view);
    return true;
}

bool particles_animation_draw(ParticleAnimation *animation, const Frame *ground, Frame *out, Buffer *deep,
                              Error *error) {
    const ParticleSettings *settings = animation->world.settings;
    const Frame *backdrop =
        ground ? ground
               : particles_backdrop_gradient(&animation->backdrop, animation->world.size,
                                             after_snares(animation, settings->background, 0.5, SNARE_TOP),
                                             after_snares(animation, settings->gradient, 0, SNARE_BOTTOM), error);
    if (!backdrop)
        return false;
    if (settings->shape == SPRITE_LIQUID)
        return particles_liquid_draw(&animation->liquid, &animation->world, animation->paint.ramp, backdrop, out,
                                     error);
    if (settings->shape == SPRITE_OWN)
        return animation->world.scene->draw(&animation->world, animation->paint.ramp, backdrop, out, error);
    return draw_light(animation, backdrop, out, deep, error);
}
