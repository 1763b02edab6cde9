#include "fx/particles/show.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/scene.h"
#include "fx/particles/simulation.h"
#include "fx/particles/sprite.h"
#include "fx/particles/streak_kernel.h"

enum { MOST_WARM_FRAMES = 40 };
static const double FAINT_TRAIL = 0.02;  // warm-up frames that would fade below this are not drawn
static const double METER_FOLLOW = 0.08; // the share of the way that the exposure goes in a frame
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
    return (double)min_int(show->size.width, show->size.height) / STAGE_SIDE;
}

static bool is_turned(const ParticleSettings *settings) {
    for (int i = 0; i < settings->camera.rotate.count; i++)
        if (settings->camera.rotate.values[i] != 0)
            return true;
    return false;
}

// Streaks have one pixel's light at any size of picture. This makes it that of a point sprite.
static float streak_light(const Show *show) {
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
    DISPATCH(particles_make_streaks)(world, load->show->size, chunk, colors, streaks, spans);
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
        spans[i] = particles_make_sprite(&show->world, &load->camera, show->size, id, show->colors[id], &sprites[i]);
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
        canvas->filled += count, load.first += count;
    }
    return true;
}

static void step_and_color_chunk(void *context, int chunk) {
    Show *show = context;
    particles_step_chunk(&show->world, chunk);
    DISPATCH(particles_colors)(&show->world, show->paint, chunk, show->colors + chunk * PARTICLE_CHUNK);
}

// Adding and screening give the same picture in any order, so only the other blends sort.
static bool step_as_sprites(Show *show, Error *error) {
    World *world = &show->world;
    const ParticleSettings *settings = world->settings;
    Camera camera = camera_make(settings->camera.rotate.values, settings->camera.rotate.count, settings->camera.focal,
                                show->size, pixels_per_unit(show));
    bool sorted =
        (settings->blend == BLEND_OVER || settings->blend == BLEND_DIFFERENCE) && (world->z || is_turned(settings));
    if ((!show->colors && !(show->colors = memory_array((size_t)world->count + 8, sizeof *show->colors, error))) ||
        (sorted && !show->order && !(show->order = memory_array((size_t)world->count, sizeof *show->order, error))))
        return false;
    pool_for(particles_chunks(world), step_and_color_chunk, show);
    if (sorted)
        particles_sort_by_depth(world, &camera, show->order);
    for (int i = 0; i < show->eyes; i++) {
        Eye eye = show->eyes == 1 ? EYE_MIDDLE : i == 0 ? EYE_LEFT : EYE_RIGHT;
        if (!load_chunks(
                (Load){show, &show->canvases[i], camera_for_eye(camera, eye, settings->camera.eye_distance), 0, sorted},
                error))
            return false;
    }
    return true;
}

// The meter reads one frame's share of the trails, so that it need not chase them as they build up.
static void expose(Show *show) {
    const ParticleSettings *settings = show->world.settings;
    show->frames_held = show->frames_held * settings->trail + 1;
    show->gain = 1;
    if (settings->blend == BLEND_ADD && !isnan(settings->exposure)) {
        show->gain = settings->exposure;
    } else if (settings->blend == BLEND_ADD) {
        double reading = light_meter(&show->canvases->light) / show->frames_held;
        if (reading > 0)
            show->metered = show->metered > 0 ? lerp(show->metered, reading, METER_FOLLOW) : reading;
        if (show->metered > 0)
            show->gain = show->world.scene->meter / (show->metered * show->frames_held);
    }
}

bool particles_show_advance(Show *show, Error *error) {
    const ParticleSettings *settings = show->world.settings;
    bool has_streaks = settings->shape == SPRITE_POINT && settings->blend == BLEND_ADD && !show->world.z &&
                       !is_turned(settings) && settings->aperture == 0;
    for (Canvas *canvas = show->canvases; show->eyes > 0 && canvas < show->canvases + show->eyes; canvas++) {
        canvas->has_streaks = has_streaks, canvas->shape = settings->shape, canvas->blend = settings->blend;
        canvas->texture = show->texture, canvas->keep = (float)settings->trail,
        canvas->streak_light = streak_light(show);
    }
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
        expose(show);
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
    if (!frame_check_size(show->size.width, show->size.height, error) ||
        !particles_open(&show->world, show->size, show->has_music, error))
        return false;
    if (show->is_drawn && settings->shape == SPRITE_LIQUID) {
        if (!particles_liquid_open(&show->liquid, &show->world, show->size, error))
            return false;
    } else if (show->is_drawn) {
        if (!(show->canvases = memory_zeroed(2, sizeof(Canvas), error)))
            return false;
        while (show->eyes < (settings->camera.anaglyph ? 2 : 1))
            if (!particles_canvas_open(&show->canvases[show->eyes++], show->size, error))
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

bool particles_show_develop(Show *show, const Frame *over, Frame *out, Error *error) {
    const ParticleSettings *settings = show->world.settings;
    const Frame *backdrop =
        over ? particles_backdrop_picture(&show->backdrop, show->size, over, error)
             : particles_backdrop_gradient(&show->backdrop, show->size,
                                           after_snares(show, settings->background, 0.5, SNARE_TOP),
                                           after_snares(show, settings->gradient, 0, SNARE_BOTTOM), error);
    if (!backdrop)
        return false;
    if (settings->shape == SPRITE_LIQUID)
        return particles_liquid_draw(&show->liquid, &show->world, show->paint.ramp, backdrop, out, error);
    Development development = {settings->blend, (float)fmin(show->gain * settings->brightness, 1e12),
                               (float)settings->bloom};
    for (int i = 0; i < show->eyes; i++)
        if (!light_develop(&show->canvases[i].light, development, backdrop, i == 0 ? out : &show->right_view, error))
            return false;
    if (show->eyes == 2)
        camera_anaglyph(out, &show->right_view);
    return true;
}
