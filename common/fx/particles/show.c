#include "fx/particles/show.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/music.h"
#include "fx/particles/scene.h"
#include "fx/particles/simulation.h"
#include "fx/particles/sparkle.h"
#include "fx/particles/sprite.h"
#include "fx/particles/streak_kernel.h"

enum { MOST_WARM_FRAMES = 40 };
static const double FAINT_TRAIL = 0.02;                   // warm-up frames that would fade below this are not drawn
static const float REST_LIGHT = 0.6f, FLASH_LIGHT = 1.2f; // of the exposure: between flashes, and what one adds
static const float GLINT_LIGHT = 4;                       // exposed
static const float SHAKE_KEEP = 0.8f;                     // in a frame
static const double SNARE_STRIDE = 0.382, SNARE_TOP = 0.07, SNARE_BOTTOM = 0.24; // along the ramp; and how bright

// Some chunks, from `first` on, whose marks go to the canvas's next trays.
typedef struct {
    Show *show;
    Canvas *canvas;
    Camera camera;
    int first;
    bool sorted;
} Load;

static double pixels_per_unit(const Show *show) {
    return (double)min_int(show->world.size.width, show->world.size.height) / STAGE_SIDE;
}

static bool is_turned(const ParticleSettings *settings) {
    for (int i = 0; i < settings->camera.rotate.count; i++)
        if (settings->camera.rotate.values[i] != 0)
            return true;
    return false;
}

// Streaks have one pixel's light at any size of picture. This makes it that of a point sprite.
static float streak_light(const Show *show) {
    if (show->world.scene->finish_rows)
        return 1;
    return (float)(TAU / 2 * pow(SPRITE_POINT_RADIUS * pixels_per_unit(show), 2));
}

static void step_chunk(void *context, int chunk) {
    Show *show = context;
    particles_step_chunk(&show->world, chunk);
}

static void step_unseen(Show *show) {
    particles_begin_step(&show->world);
    pool_for(particles_chunks(&show->world), step_chunk, show);
}

// The chunk is stepped here too, while it is in the cache.
static bool load_streaks(void *context, int index, Error *error) {
    const Load *load = context;
    World *world = &load->show->world;
    int chunk = load->first + index;
    uint32_t colors[PARTICLE_CHUNK];
    Streak streaks[PARTICLE_CHUNK];
    BandSpan spans[PARTICLE_CHUNK];
    particles_step_chunk(world, chunk);
    DISPATCH(particles_colors)(world, load->show->paint, chunk, colors);
    DISPATCH(particles_make_streaks)(world, load->show->world.size, chunk, colors, streaks, spans);
    return particles_canvas_fill(load->canvas, load->canvas->filled + index, streaks, spans,
                                 particles_in_chunk(world, chunk), error);
}

static bool load_sprites(void *context, int index, Error *error) {
    const Load *load = context;
    const Show *show = load->show;
    int from = (load->first + index) * PARTICLE_CHUNK, count = particles_in_chunk(&show->world, load->first + index);
    Sprite sprites[PARTICLE_CHUNK];
    BandSpan spans[PARTICLE_CHUNK];
    for (int i = 0; i < count; i++) {
        int id = load->sorted ? (int)(show->order[from + i] & UINT32_MAX) : from + i;
        spans[i] =
            particles_make_sprite(&show->world, &load->camera, show->world.size, id, show->colors[id], &sprites[i]);
    }
    return particles_canvas_fill(load->canvas, load->canvas->filled + index, sprites, spans, count, error);
}

// The canvas is flushed whenever its trays run out, so the memory for marks is bounded.
static bool load_chunks(Load load, Error *error) {
    Canvas *canvas = load.canvas;
    for (int chunks = particles_chunks(&load.show->world); load.first < chunks;) {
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
    Show *show = context;
    particles_step_chunk(&show->world, chunk);
    DISPATCH(particles_colors)(&show->world, show->paint, chunk, show->colors + chunk * PARTICLE_CHUNK);
}

static Camera camera_of(const Show *show, int eye_index) {
    const CameraOptions *options = &show->world.settings->camera;
    Camera camera = camera_make(options->rotate.values, options->rotate.count, options->focal, show->world.size,
                                pixels_per_unit(show));
    Eye eye = show->eyes == 1 ? EYE_MIDDLE : eye_index == 0 ? EYE_LEFT : EYE_RIGHT;
    return camera_for_eye(camera, eye, options->eye_distance);
}

// Adding and screening give the same picture in any order, so only the other blends sort.
static bool step_as_sprites(Show *show, Error *error) {
    World *world = &show->world;
    const ParticleSettings *settings = world->settings;
    Camera camera = camera_of(show, 0);
    bool sorted =
        (settings->blend == BLEND_OVER || settings->blend == BLEND_DIFFERENCE) && (world->z || is_turned(settings));
    if (!show->colors)
        show->colors = memory_array(particles_capacity(world), sizeof *show->colors, error);
    if (sorted && !show->order)
        show->order = memory_array((size_t)world->count, sizeof *show->order, error);
    if (!show->colors || (sorted && !show->order))
        return false;
    pool_for(particles_chunks(world), step_and_color_chunk, show);
    if (sorted)
        particles_sort_by_depth(world, &camera, show->order);
    for (int i = 0; i < show->eyes; i++) {
        Canvas *canvas = &show->canvases[i];
        if (canvas->blend == BLEND_DIFFERENCE && canvas->filled > 0)
            particles_canvas_flush(canvas, false);
        if (!load_chunks((Load){show, canvas, camera_of(show, i), 0, sorted}, error))
            return false;
    }
    return true;
}

// How the light is laid on the backdrop.
static Blend blend_of(const Show *show) {
    return show->world.scene->finish_rows ? BLEND_OVER : show->world.settings->blend;
}

// Points and sparks are too fine to invert each other: a crowd of them would only be grey.
// A trail fades by steps, one for each frame; the taper turns them into a slope.
static void ready_canvas(const Show *show, Canvas *canvas, bool has_streaks) {
    const ParticleSettings *settings = show->world.settings;
    bool is_fine = settings->shape == SPRITE_POINT || settings->shape == SPRITE_SPARK;
    float trail = (float)settings->trail;
    canvas->has_streaks = has_streaks;
    canvas->shape = settings->shape;
    canvas->blend = settings->blend == BLEND_DIFFERENCE && is_fine ? BLEND_OVER : settings->blend;
    canvas->texture = show->texture;
    canvas->keep = trail;
    canvas->taper = trail > 0 && settings->substeps == 1 ? (1 - trail) / (1 + trail) : 0;
    canvas->streak_light = streak_light(show);
}

void particles_show_hear(Show *show, const Chord *chord) {
    float kick = (float)show->world.settings->kick;
    show->flash = chord->flash * fminf(kick, 2);
    show->sparkle = chord->sparkle * fminf(kick, 1);
    show->shake *= SHAKE_KEEP;
    for (int i = 0; i < chord->count; i++)
        if (!chord->strikes[i].is_echo)
            show->shake = fmaxf(show->shake, chord->strikes[i].strength * kick);
    particles_play(&show->world, chord);
}

bool particles_show_advance(Show *show, Error *error) {
    const ParticleSettings *settings = show->world.settings;
    bool has_streaks = settings->shape == SPRITE_POINT && settings->blend == BLEND_ADD && !show->world.z &&
                       !is_turned(settings) && settings->aperture == 0;
    for (int i = 0; i < show->eyes; i++)
        ready_canvas(show, &show->canvases[i], has_streaks);
    for (int step = 0; step < settings->substeps; step++) {
        if (show->eyes == 0) {
            step_unseen(show);
            continue;
        }
        particles_begin_step(&show->world);
        if (!(has_streaks ? load_chunks((Load){show, show->canvases}, error) : step_as_sprites(show, error)))
            return false;
    }
    for (int i = 0; i < show->eyes; i++)
        particles_canvas_flush(&show->canvases[i], true);
    if (show->eyes > 0)
        particles_expose(&show->exposure, &show->world, &show->canvases->light);
    for (int i = 0; i < show->eyes && show->sparkle > 0; i++) {
        Camera camera = camera_of(show, i);
        float white = blend_of(show) == BLEND_ADD ? GLINT_LIGHT / (float)fmax(show->exposure.gain, 1e-6) : 1;
        particles_sparkle(&show->world, &camera, show->sparkle, white, &show->canvases[i].light);
    }
    return true;
}

// The end of the warm-up is drawn as frames, so that the first picture has its trails.
static bool warm_up(Show *show, Error *error) {
    const ParticleSettings *settings = show->world.settings;
    int frames = 0;
    while (frames < MOST_WARM_FRAMES && frames < settings->warmup / settings->substeps &&
           pow(settings->trail, frames + 1) > FAINT_TRAIL)
        frames++;
    for (int step = frames * settings->substeps; step < settings->warmup; step++)
        step_unseen(show);
    for (int frame = 0; frame < frames; frame++)
        if (!particles_show_advance(show, error))
            return false;
    return true;
}

bool particles_show_open(Show *show, Error *error) {
    const ParticleSettings *settings = show->world.settings;
    if (!frame_check_size(show->world.size.width, show->world.size.height, error) ||
        !particles_open(&show->world, error))
        return false;
    if (show->is_drawn && settings->shape == SPRITE_LIQUID) {
        if (!particles_liquid_open(&show->liquid, &show->world, show->world.size, error))
            return false;
    } else if (show->is_drawn && settings->shape != SPRITE_OWN) {
        show->canvases = memory_zeroed(2, sizeof(Canvas), error);
        if (!show->canvases)
            return false;
        while (show->eyes < (settings->camera.anaglyph ? 2 : 1))
            if (!particles_canvas_open(&show->canvases[show->eyes++], &show->world, error))
                return false;
    }
    return warm_up(show, error);
}

void particles_show_close(Show *show) {
    particles_close(&show->world);
    for (int i = 0; i < show->eyes; i++)
        particles_canvas_close(&show->canvases[i]);
    particles_liquid_close(&show->liquid);
    frame_free(&show->backdrop.frame);
    frame_free(&show->right_view);
    free(show->canvases);
    free(show->colors);
    free(show->order);
}

// After a snare, each end of the gradient takes on some of a colour from the ramp.
static Color after_snares(const Show *show, Color color, double offset, double share) {
    Color mixed =
        color_mix(color, ramp_at(show->paint.ramp, (float)fmod(show->snares * SNARE_STRIDE + offset, 1)), share);
    return show->snares == 0 ? color : mixed;
}

static bool develop_light(Show *show, const Frame *backdrop, Frame *out, Buffer *deep, Error *error) {
    const ParticleSettings *settings = show->world.settings;
    Development development = {blend_of(show), .bloom = (float)settings->bloom};
    double flash = development.blend == BLEND_ADD && show->flashes ? REST_LIGHT + FLASH_LIGHT * show->flash : 1;
    development.gain = (float)fmin(show->exposure.gain * settings->brightness * flash, 1e12);
    if (deep && show->eyes == 1) {
        size_t bytes = frame_bytes(backdrop) * sizeof(uint16_t);
        if (!buffer_reserve(deep, bytes, error))
            return false;
        deep->size = bytes;
        development.deep = (uint16_t *)deep->data;
    }
    for (int i = 0; i < show->eyes; i++)
        if (!light_develop(&show->canvases[i].light, development, backdrop, i == 0 ? out : &show->right_view, error))
            return false;
    if (show->eyes == 2)
        camera_anaglyph(out, &show->right_view);
    return true;
}

bool particles_show_develop(Show *show, const Frame *over, Frame *out, Buffer *deep, Error *error) {
    const ParticleSettings *settings = show->world.settings;
    const Frame *backdrop =
        over ? particles_backdrop_picture(&show->backdrop, show->world.size, over, error)
             : particles_backdrop_gradient(&show->backdrop, show->world.size,
                                           after_snares(show, settings->background, 0.5, SNARE_TOP),
                                           after_snares(show, settings->gradient, 0, SNARE_BOTTOM), error);
    if (!backdrop)
        return false;
    if (settings->shape == SPRITE_LIQUID)
        return particles_liquid_draw(&show->liquid, &show->world, show->paint.ramp, backdrop, out, error);
    if (settings->shape == SPRITE_OWN)
        return show->world.scene->draw(&show->world, show->paint.ramp, backdrop, out, error);
    return develop_light(show, backdrop, out, deep, error);
}
