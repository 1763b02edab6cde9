#include "fx/particles/effect.h"

#include "base/log.h"
#include "fx/particles/dump.h"
#include "fx/particles/music/listener.h"
#include "fx/particles/music/score.h"
#include "fx/particles/params.h"
#include "param/controls.h"

static const Size DEFAULT_SIZE = {1920, 1080}, DEFAULT_ANIMATION_SIZE = {1280, 720};
static const double MOST_EXTRA_POINTS = 4;
enum { BYTES_PER_PARTICLE = 64, MORPH_FRAMES = 75 };

// The scatter where none is given: of one picture, of a video, and at a full strike of the music.
static const double STILL_SCATTER = 0.17, USUAL_SCATTER = 0.42, SHAKEN_SCATTER = 0.45;

#define AT(field) OPTION_AT(ParticleParams, field)
#define SET(field) OPTION_AT(ParticleParams, settings.field)
static const Option options[] = {
    {"scene", AT(scene), "NAME", "what to show; it sets the other defaults", .initial = "flow",
     .choices = particle_scene_names},
    {"size", AT(size), "WxH", "of the picture; its shorter side is 200 units", .min = 1, .max = FRAME_MAX_SIDE,
     .unit = UNIT_PIXELS},
    {"count", SET(count), "N", "how many particles", .min = 1, .max = PARTICLES_MAX_COUNT, .fixed = true,
     .unit = UNIT_COUNT},
    {"warmup", SET(warmup), "STEPS", "before the first frame", .max = 1e6, .fixed = true, .unit = UNIT_STEPS},
    {"substeps", SET(substeps), "STEPS", "in each frame, or in a still's exposure", .min = 1, .max = 1e5,
     .unit = UNIT_STEPS},
    {"lifetime", SET(lifetime), "STEPS", "until a particle starts again; 0 is for ever", .max = 1e7,
     .unit = UNIT_STEPS},
    {"emitter", SET(emitter), "KIND", "where particles start",
     OPTION_CHOICES("area", "disc", "ring", "point", "left", "right", "top", "bottom", "bright", "dam", "pour",
                    "random")},
    {"speed", SET(speed), "UNITS", "a step, at the start", .min = -1e4, .max = 1e4, .unit = UNIT_SCENE_PER_STEP},
    {"force", SET(force), "F", "how hard the field's slope pushes", .min = -100, .max = 100, .unit = UNIT_AMOUNT},
    {"damping", SET(damping), "SHARE", "of the velocity that a step keeps", .max = 1, .unit = UNIT_SHARE},
    {"gravity", SET(gravity), "X,Y", "added to the velocity in each step", .min = -100, .max = 100,
     .unit = UNIT_SCENE_PER_STEP},
    {"edges", SET(edges), "KIND", "what the picture's edges do", OPTION_CHOICES("respawn", "wrap", "bounce", "none")},
    {"obstacle", AT(obstacles), "X,Y,RADIUS", "a circle to bounce off; repeatable", .unit = UNIT_SCENE},
    {"bounce", SET(bounce), "SHARE", "of the speed that a bounce keeps", .max = 1, .unit = UNIT_SHARE},
    {"well", AT(wells), "X,Y,STRENGTH", "an attractor; repeatable", .unit = UNIT_SCENE},
    {"wander", SET(wander), "UNITS", "how far wells and orbits stray", .max = 1000, .unit = UNIT_SCENE},
    {"noise-scale", SET(noise_scale), "UNITS", "the size of the noise's features", .min = 1, .max = 1e4,
     .unit = UNIT_SCENE},
    {"octaves", SET(octaves), "N", "layers of finer noise", .initial = "2", .min = 1, .max = 8, .unit = UNIT_COUNT},
    {"evolve", SET(evolve), "RATE", "how far the noise drifts in a step", .max = 1, .unit = UNIT_AMOUNT},
    {"curl", SET(curl), NULL, "swirl along the field's contours"},
    {"viscosity", SET(viscosity), "V", "how thick the fluid is", .initial = "0.04", .max = 1, .unit = UNIT_AMOUNT},
    {"scatter", SET(scatter), "AMOUNT", "in the gather scene, 0 is the picture and 1 is a free cloud", .max = 1,
     .unit = UNIT_AMOUNT},
    {"morph", AT(morph), "FILE", "in the gather scene, animate toward this picture", .asset = ASSET_PICTURE},
    {"palette", AT(palette), "NAME|FILE", "colours parted by commas, a file or one of", .choices = ramp_names,
     .asset = ASSET_RAMP},
    {"color-by", SET(color_by), "WHAT", "picks a particle's colour", OPTION_CHOICES("speed", "age", "angle", "source")},
    {"sprite", AT(sprite), "NAME|FILE", "a picture to draw each with, or one of", .choices = particle_sprite_names,
     .asset = ASSET_PICTURE},
    {"radius", SET(radius), "UNITS", "of a sprite or a blob", .min = 0.01, .max = 100, .unit = UNIT_SCENE},
    {"blend", SET(blend), "MODE", "how particles combine", .initial = "add",
     OPTION_CHOICES("add", "over", "screen", "difference")},
    {"motion-blur", SET(motion_blur), "STEPS", "stretch along the motion", .initial = "1", .max = 100,
     .unit = UNIT_STEPS},
    {"trail", SET(trail), "SHARE", "of each frame that stays in the next", .max = 1, .unit = UNIT_SHARE},
    {"bloom", SET(bloom), "SHARE", "of the light that also glows", .max = 10, .unit = UNIT_SHARE},
    {"exposure", SET(exposure), "GAIN", "multiplies the light (default: automatic)", .max = 1e9, .unit = UNIT_FACTOR},
    {"brightness", SET(brightness), "GAIN", "multiplies the exposure", .initial = "1", .max = 1000,
     .unit = UNIT_FACTOR},
    {"background", SET(background), "COLOUR", "behind the particles"},
    {"gradient", SET(gradient), "COLOUR", "what the background turns into at the bottom"},
    {"over", AT(over), "FILE", "draw on this picture or stream", .asset = ASSET_GROUND},
    CAMERA_OPTIONS(ParticleParams, settings.camera, 1, "250", "8"),
    {"focus", SET(focus), "Z", "the depth that is sharp", .min = -1e4, .max = 1e4, .unit = UNIT_SCENE},
    {"aperture", SET(aperture), "UNITS", "the blur at 100 units from the focus", .max = 50, .unit = UNIT_SCENE},
    {"midi", AT(midi), "FILE", "play the particles from a Standard MIDI file", .asset = ASSET_SONG},
    {"kick", SET(kick), "GAIN", "how hard notes and beats strike", .initial = "1", .max = 100, .unit = UNIT_FACTOR},
    {"dump", AT(dump), NULL, "write TSV: frame, id, x, y, z, vx, vy, vz"},
    {0},
};

// The slope sketch is 2 pixels to a unit, and gains 9.3 pixels a step for each step in brightness over 2 pixels.
static const Preset presets[] = {
    {"slope",
     "scene=image palette=white color-by=speed count=20000 emitter=random lifetime=0 force=0.2325 speed=0.5 warmup=200 "
     "substeps=1 trail=0 bloom=0 motion-blur=0 background=black"},
    {"discs", "scene=discs"},
    {0},
};

static const char *const advice[] = {"lower --count or --radius"};

typedef struct {
    Ramp ramp;
    Texture texture;
    Score score;
    bool listens, takes_live_notes;
} ParticleAssets;

typedef struct {
    ParticleAnimation animation;
    ParticleSettings settings; // of this frame
    bool is_still, has_headings;
    int next_note;
    Listener listener;
} ParticleState;

static bool check_spots(TextList texts, const char *option, bool is_circle, Error *error) {
    if (texts.count > PARTICLES_MAX_SPOTS)
        return FAIL_USAGE(error, "%s can be given at most %d times", option, PARTICLES_MAX_SPOTS);
    for (int i = 0; i < texts.count; i++) {
        Spot spot;
        if (!particles_read_spot(texts.items[i], &spot) || (is_circle && spot.size <= 0))
            return FAIL_USAGE(error, "%s takes X,Y,%s, each within %d, not '%.80s'", option,
                              is_circle ? "RADIUS with a radius above 0" : "STRENGTH", PARTICLES_MAX_SPOT_VALUE,
                              texts.items[i]);
    }
    return true;
}

static bool check_gather(const ParticleParams *params, const OptionStates *states, Error *error) {
    if (particles_scene(params) != &scene_gather) {
        if (params->morph.name || !isnan(params->settings.scatter))
            return FAIL_USAGE(error, "%s needs --scene gather", params->morph.name ? "--morph" : "--scatter");
        return true;
    }
    if (params->settings.trail > 0 || params->settings.blend != LIGHT_ADD || params->settings.aperture > 0 ||
        OPTION_GIVEN(states, ParticleParams, settings.camera.rotate))
        return FAIL_USAGE(
            error, "--scene gather forms its picture exactly, so it takes no --trail, --blend, --aperture or --rotate");
    return true;
}

static bool check(const void *values, const OptionStates *states, Error *error) {
    const ParticleParams *params = values;
    if (!check_spots(params->wells, "--well", false, error) ||
        !check_spots(params->obstacles, "--obstacle", true, error))
        return false;
    const Scene *scene = particles_scene(params);
    ParticleSettings settings = particles_settle(params, states, false);
    bool is_fluid = scene == &scene_fluid;
    if (is_fluid != (settings.emitter == EMITTER_DAM || settings.emitter == EMITTER_POUR))
        return FAIL_USAGE(error, "--emitter dam and pour are for --scene fluid, which takes no other");
    if (settings.emitter == EMITTER_BRIGHT && scene != &scene_image)
        return FAIL_USAGE(error, "--emitter bright needs --scene image");
    if (is_fluid && (settings.edges != EDGES_BOUNCE || settings.lifetime > 0))
        return FAIL_USAGE(error, "the fluid stays in its tank, so it takes no other --edges and no --lifetime");
    if (settings.camera.anaglyph && !scene->is_3d)
        return FAIL_USAGE(error, "--anaglyph needs a 3D scene: fountain or orbit");
    return check_gather(params, states, error);
}

// The mode that lays its light on another picture as it is laid on its own background.
static BlendMode layer_mode(const ParticleParams *params, const ParticleSettings *settings) {
    bool is_light =
        settings->shape != SPRITE_LIQUID && settings->shape != SPRITE_OWN && !particles_scene(params)->finish_rows;
    if (!is_light || settings->blend == LIGHT_OVER)
        return BLEND_NORMAL;
    return settings->blend == LIGHT_DIFFERENCE ? BLEND_DIFFERENCE : BLEND_SCREEN;
}

static bool open_effect(EffectSetup *setup, Error *error) {
    const ParticleParams *params = setup->params;
    ParticleAssets *assets = setup->shared;
    EffectPlan *plan = &setup->plan;
    plan->memory = REMEMBERS_OUTPUT;
    plan->needs_still = true;
    plan->reads_input = particles_scene(params)->reads_picture;
    plan->text_extension = params->dump ? "tsv" : NULL;
    if (setup->host->operands.count > 0 && !plan->reads_input)
        return FAIL_USAGE(error, "only --scene image and gather read a FILE; --over FILE draws on top of one");
    bool kicks = params->settings.kick > 0 || OPTION_SWEPT(setup->host->options, ParticleParams, settings.kick);
    bool may_hear = setup->has_audio || (setup->host->has_picture_below && !plan->reads_input);
    plan->listens = may_hear && kicks && !params->midi.name && isnan(params->settings.scatter);
    assets->listens = plan->listens;
    assets->takes_live_notes = kicks && !params->midi.name && isnan(params->settings.scatter);
    if (params->morph.name) {
        plan->length_use = LENGTH_NEEDED;
        plan->frames = MORPH_FRAMES;
    }
    if (params->midi.name) {
        assets->score = particles_score_make(params->midi.song);
        plan->seconds = particles_score_seconds(&assets->score);
        plan->frames = (int)clamp(ceil(plan->seconds * DEFAULT_FPS), 2, INT_MAX);
    }
    ParticleSettings settings = particles_settle(params, setup->host->options, false);
    plan->layer_mode = layer_mode(params, &settings);
    if (params->palette.name)
        assets->ramp = *params->palette.ramp;
    else
        ramp_parse(&assets->ramp, settings.ramp);
    return settings.shape != SPRITE_PICTURE || particles_texture_make(&assets->texture, params->sprite.picture, error);
}

static void close_effect(void *shared) {
    ParticleAssets *assets = shared;
    particles_texture_free(&assets->texture);
}

static Size output_size(const FrameJob *job) {
    const ParticleParams *params = job->params;
    if (params->size.width)
        return params->size;
    if (job->in_size.width)
        return job->in_size;
    return job->count == 1 ? DEFAULT_SIZE : DEFAULT_ANIMATION_SIZE;
}

static double work_bytes(const FrameJob *job) {
    ParticleSettings settings = particles_settle(job->params, job->host->options, job->count == 1);
    int eyes = settings.camera.anaglyph ? 2 : 1;
    return (double)settings.count * BYTES_PER_PARTICLE + size_area(output_size(job)) * 2 * LIGHT_BYTES_PER_PIXEL * eyes;
}

static double own_scatter(const FrameJob *job, const ParticleState *state) {
    const ParticleParams *params = job->params;
    if (state->animation.world.has_music)
        return fmin(SHAKEN_SCATTER * state->animation.shake, 1);
    if (params->morph.name)
        return 0;
    if (state->is_still)
        return STILL_SCATTER;
    return job->info->is_still && job->count > 1 ? 1 - frame_job_revealed(job) : USUAL_SCATTER;
}

static bool has_own_ground(const FrameJob *job) {
    const OptionStates *states = job->host->options;
    return OPTION_GIVEN(states, ParticleParams, settings.background) ||
           OPTION_GIVEN(states, ParticleParams, settings.gradient);
}

// A preset's background gives way to a picture, and so does the user's to --over.
static bool has_clear_ground(const FrameJob *job) {
    const ParticleParams *params = job->params;
    const OptionStates *states = job->host->options;
    bool is_typed = OPTION_TYPED(states, ParticleParams, settings.background) ||
                    OPTION_TYPED(states, ParticleParams, settings.gradient);
    return job->is_layer && (params->over.name || !is_typed);
}

// A picture with alpha keeps it.
static void settle_gather(const FrameJob *job, ParticleState *state) {
    ParticleSettings *settings = &state->settings;
    if (job->in->channels == 4 && !has_own_ground(job))
        settings->background = settings->gradient = (Color){0};
    settings->count = (int)fmin(settings->count, size_area(output_size(job)));
    if (isnan(settings->scatter))
        settings->scatter = own_scatter(job, state);
}

static void settle_frame(const FrameJob *job, ParticleState *state) {
    const ParticleParams *params = job->params;
    World *world = &state->animation.world;
    state->settings = particles_settle(job->params, job->host->options, state->is_still);
    if (has_clear_ground(job))
        state->settings.background = state->settings.gradient = (Color){0};
    world->settings = &state->settings;
    world->picture = particles_scene(params)->reads_picture ? job->in : NULL;
    if (params->morph.name)
        world->morph = job->count > 1 ? (float)clamp((double)job->index / (job->count - 1), 0, 1) : 0.5f;
    if (particles_scene(params) == &scene_gather)
        settle_gather(job, state);
}

// NULL unless it is played from --midi-in.
static const Controls *live_notes(const FrameJob *job) {
    const ParticleAssets *assets = job->shared;
    const Controls *controls = job->info->controls;
    return assets->takes_live_notes && controls && controls->takes_notes ? controls : NULL;
}

static bool open_animation(const FrameJob *job, Error *error) {
    const ParticleParams *params = job->params;
    const ParticleAssets *assets = job->shared;
    ParticleState *state = job->state;
    ParticleAnimation *animation = &state->animation;
    state->is_still = job->count == 1;
    animation->world.has_music = (assets->listens && job->music) || params->midi.name || live_notes(job);
    animation->is_layer = has_clear_ground(job);
    settle_frame(job, state);
    animation->world.scene = particles_scene(params);
    animation->world.seed = job->seed;
    animation->world.size = output_size(job);
    animation->world.goal = params->morph.name ? params->morph.picture : NULL;
    // Points are a pixel wide, so a large picture needs more of them to look the same.
    if (state->settings.shape == SPRITE_POINT && params->settings.count == OPTION_UNSET &&
        animation->world.scene != &scene_gather) {
        double times = (double)min_int(animation->world.size.width, animation->world.size.height) / DEFAULT_SIZE.height;
        state->settings.count = (int)(state->settings.count * clamp(times, 1, MOST_EXTRA_POINTS));
    }
    animation->paint = (Paint){&assets->ramp, params->palette.name != NULL};
    animation->texture = &assets->texture;
    animation->flashes = assets->listens && job->music;
    animation->is_drawn = !params->dump;
    return particles_animation_open(animation, error);
}

static void close_animation(void *data) {
    ParticleState *state = data;
    particles_animation_close(&state->animation);
}

static bool advance(const FrameJob *job, ParticleState *state, Error *error) {
    const ParticleAssets *assets = job->shared;
    World *world = &state->animation.world;
    if (!job->first) {
        settle_frame(job, state);
        if (world->scene->reads_picture && !job->info->is_still && !world->scene->see(world, error))
            return false;
    }
    if (assets->score.song && !particles_score_play(&assets->score, job, &state->next_note, &state->animation, error))
        return false;
    // A controller may have knobs alone, so the sound plays until the first note.
    const Controls *keys = live_notes(job);
    bool hears_sound = world->has_music && !assets->score.song && job->music && !(keys && keys->last_note.velocity > 0);
    if (keys && !hears_sound &&
        !particles_score_play_live(keys->notes, keys->note_count, job, &state->animation, error))
        return false;
    if (hears_sound) {
        Chord chord = particles_listen(&state->listener, job->music, job->seconds);
        particles_animation_hear(&state->animation, &chord);
    }
    if (world->scene == &scene_gather)
        settle_frame(job, state); // again, now that it has heard this frame's music
    return particles_animation_advance(&state->animation, error);
}

// Each voice of the discs blends with the picture of --over in its own way, so their layer holds that picture too.
static const Frame *ground_of(const FrameJob *job) {
    const ParticleParams *params = job->params;
    if (!params->over.name || particles_scene(params) != &scene_discs)
        return NULL;
    return job->in->channels == 3 && size_equal(job->in_size, output_size(job)) ? job->in : NULL;
}

static bool render(FrameJob *job, Error *error) {
    const ParticleParams *params = job->params;
    ParticleState *state = job->state;
    if (!advance(job, state, error))
        return false;
    if (job->first && state->animation.eyes > 0)
        LOG_VERBOSE("--exposure %.6g", state->animation.exposure.gain);
    if (!job->needs.pixels)
        return true;
    if (!params->dump)
        return particles_animation_draw(&state->animation, ground_of(job), job->out, frame_job_deep(job), error);
    bool with_headings = !state->has_headings;
    state->has_headings = true;
    return particles_dump(&state->animation.world, job->index, with_headings, frame_job_encoded(job), error);
}

const Effect particles_effect = {
    .command = {"particles-render",
                "Draw particles in flow fields, pictures, title cards, fountains, orbits and fluid.",
                "particles-render --size 1280x720 > flow.png", .options = options,
                .main_options = "preset scene count palette trail", .params_size = sizeof(ParticleParams),
                .presets = presets, .advice = advice, .check = check},
    .is_generator = true,
    .shared_size = sizeof(ParticleAssets),
    .open = open_effect,
    .close = close_effect,
    .state_size = sizeof(ParticleState),
    .prepare = open_animation,
    .free_state = close_animation,
    .output_size = output_size,
    .work_bytes = work_bytes,
    .render = render,
};
