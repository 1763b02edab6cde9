#include "base/memory.h"
#include "base/text.h"
#include "cli/report.h"
#include "codec/midi_read.h"
#include "fx/particles/dump.h"
#include "fx/particles/scene.h"
#include "fx/particles/show.h"
#include "run/feed.h"
#include "run/image_run.h"
#include "run/ramp_file.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    ParticleSettings settings;
    int scene;
    Size size;
    TextList wells, obstacles;
    NumberList rotate;
    const char *palette, *sprite, *over, *midi;
    bool dump;
} Params;

static const char *const scene_names[] = {"flow", "image", "swarm", "fountain", "orbit", "fluid", NULL};
static const Scene *const scenes[] = {&scene_flow,     &scene_image, &scene_swarm,
                                      &scene_fountain, &scene_orbit, &scene_fluid};
static const char *const sprite_names[] = {"point", "disc", "ring", "spark", NULL};

// What a scene's own defaults leave open.
static const char SHARED_DEFAULTS[] =
    "emitter=area edges=respawn warmup=0 substeps=1 lifetime=0 speed=0 force=0 damping=0.99 gravity=0,0 bounce=0.8 "
    "noise-scale=110 evolve=0.0008 wander=28 color-by=speed bloom=0.25 background=05050e gradient=0b0818 rotate=0,0 "
    "focus=0 aperture=0";
static const Size DEFAULT_SIZE = {1920, 1080}, DEFAULT_ANIMATION_SIZE = {1280, 720};
static const double DEFAULT_RADIUS = 1, MOST_EXTRA_POINTS = 4, MAX_SPOT = 1e5;
static const double NOTE_SLACK = 1e-7; // seconds; a note on the boundary of two frames belongs to the later one

#define AT(field) OPTION_AT(Params, field)
#define SET(field) OPTION_AT(Params, settings.field)
static const Option options[] = {
    {"scene", AT(scene), "NAME", "what to show; it sets the other defaults", .initial = "flow", .choices = scene_names},
    {"size", AT(size), "WxH", "of the picture; its shorter side is 200 units", .min = 1, .max = FRAME_MAX_SIDE},
    {"count", SET(count), "N", "how many particles", .min = 1, .max = PARTICLES_MAX_COUNT, .fixed = true},
    {"warmup", SET(warmup), "STEPS", "before the first frame", .max = 1e6, .fixed = true},
    {"substeps", SET(substeps), "STEPS", "in each frame, or in a still's exposure", .min = 1, .max = 1e5},
    {"lifetime", SET(lifetime), "STEPS", "until a particle starts again; 0 is for ever", .max = 1e7},
    {"emitter", SET(emitter), "KIND", "where particles start",
     OPTION_CHOICES("area", "disc", "ring", "point", "left", "right", "top", "bottom", "bright", "dam", "pour")},
    {"speed", SET(speed), "UNITS", "a step, at the start", .min = -1e4, .max = 1e4},
    {"force", SET(force), "F", "how hard the field's slope pushes", .min = -100, .max = 100},
    {"damping", SET(damping), "SHARE", "of the velocity that a step keeps", .max = 1},
    {"gravity", SET(gravity), "X,Y", "added to the velocity in each step", .min = -100, .max = 100},
    {"edges", SET(edges), "KIND", "what the picture's edges do", OPTION_CHOICES("respawn", "wrap", "bounce", "none")},
    {"obstacle", AT(obstacles), "X,Y,RADIUS", "a circle to bounce off; repeatable"},
    {"bounce", SET(bounce), "SHARE", "of the speed that a bounce keeps", .max = 1},
    {"well", AT(wells), "X,Y,STRENGTH", "an attractor; repeatable"},
    {"wander", SET(wander), "UNITS", "how far wells and orbits stray", .max = 1000},
    {"noise-scale", SET(noise_scale), "UNITS", "the size of the noise's features", .min = 1, .max = 1e4},
    {"octaves", SET(octaves), "N", "layers of finer noise", .initial = "2", .min = 1, .max = 8},
    {"evolve", SET(evolve), "RATE", "how far the noise drifts in a step", .max = 1},
    {"curl", SET(curl), NULL, "swirl along the field's contours"},
    {"viscosity", SET(viscosity), "V", "how thick the fluid is", .initial = "0.04", .max = 1},
    {"palette", AT(palette), "NAME|FILE", "colours parted by commas, a file or one of", .choices = ramp_names},
    {"color-by", SET(color_by), "WHAT", "picks a particle's colour", OPTION_CHOICES("speed", "age", "angle", "source")},
    {"sprite", AT(sprite), "NAME|FILE", "a picture to draw each with, or one of", .choices = sprite_names},
    {"radius", SET(radius), "UNITS", "of a sprite or a blob", .min = 0.01, .max = 100},
    {"blend", SET(blend), "MODE", "how particles combine", .initial = "add",
     OPTION_CHOICES("add", "over", "screen", "difference")},
    {"motion-blur", SET(motion_blur), "STEPS", "stretch along the motion", .initial = "1", .max = 100},
    {"trail", SET(trail), "SHARE", "of each frame that stays in the next", .max = 1},
    {"bloom", SET(bloom), "SHARE", "of the light that also glows", .max = 10},
    {"exposure", SET(exposure), "GAIN", "multiplies the light (default: automatic)", .max = 1e9},
    {"brightness", SET(brightness), "GAIN", "multiplies the exposure", .initial = "1", .max = 1000},
    {"background", SET(background), "COLOUR", "behind the particles"},
    {"gradient", SET(gradient), "COLOUR", "what the background turns into at the bottom"},
    {"over", AT(over), "FILE", "draw on this picture or stream"},
    {"rotate", AT(rotate), "YAW,PITCH[,ROLL]", "turn the view, in degrees", .min = -36000, .max = 36000},
    {"focal", SET(focal), "UNITS", "depth z is drawn at scale f/(f+z)", .initial = "250", .min = 1, .max = 1e6},
    {"focus", SET(focus), "Z", "the depth that is sharp", .min = -1e4, .max = 1e4},
    {"aperture", SET(aperture), "UNITS", "the blur at 100 units from the focus", .max = 50},
    {"anaglyph", SET(anaglyph), NULL, "red-cyan stereo, for a 3D scene"},
    {"eye-distance", SET(eye_distance), "UNITS", "between the two eyes", .initial = "8", .max = 100},
    {"midi", AT(midi), "FILE", "play the particles from a Standard MIDI file"},
    {"kick", SET(kick), "GAIN", "how hard notes strike", .initial = "1", .max = 100},
    {"dump", AT(dump), NULL, "write TSV: frame, id, x, y, z, vx, vy, vz"},
    {0},
};

typedef struct {
    Ramp ramp;
    Texture texture;
    MidiSong song;
    int lowest, highest; // of the song's pitches
} Shared;

typedef struct {
    Show show;
    ParticleSettings settings;
    bool is_still, has_headings;
    int next_note;
    Feed over; // where the input is another file
    Packet over_packet;
} State;

static bool add_spot(Spots *spots, const char *name, const char *text, Error *error) {
    double values[3];
    bool is_well = strcmp(name, "well") == 0;
    if (option_read_numbers(text, values, 3) != 3 ||
        fmax(fmax(fabs(values[0]), fabs(values[1])), fabs(values[2])) > MAX_SPOT || (!is_well && values[2] <= 0))
        return FAIL_USAGE(error, "--%s takes X,Y,%s, each within %g, not '%.80s'", name,
                          is_well ? "STRENGTH" : "RADIUS with a radius above 0", MAX_SPOT, text);
    if (spots->count == PARTICLES_MAX_SPOTS)
        return FAIL_USAGE(error, "--%s can be given at most %d times", name, PARTICLES_MAX_SPOTS);
    spots->items[spots->count++] = (Spot){values[0], values[1], values[2]};
    return true;
}

static bool add_spots(Spots *spots, const char *name, TextList texts, Error *error) {
    for (int i = 0; i < texts.count; i++)
        if (!add_spot(spots, name, texts.items[i], error))
            return false;
    return true;
}

// Applies each "name=value" of `defaults` that the user has not set. Text options point into `words`.
static bool apply_defaults(const Arguments *arguments, const char *defaults, Buffer *words, Params *params,
                           Error *error) {
    if (!buffer_printf(words, error, "%s", defaults))
        return false;
    for (char *cursor = (char *)words->data, *text; (text = text_next_word(&cursor, " "));) {
        const Option *option = arguments_find(arguments, text_next_word(&text, "="))->option;
        OptionValue value;
        if (arguments_given(arguments, option->name))
            continue;
        if (option->type == OPTION_TEXT_LIST ? !add_spot(&params->settings.wells, option->name, text, error)
                                             : !option_parse(option, text, &value, error))
            return false;
        if (option->type != OPTION_TEXT_LIST)
            memcpy((char *)params + option->offset, &value, option->size);
    }
    return true;
}

static SpriteShape shape_of(const Params *params) {
    if (!params->sprite)
        return scenes[params->scene] == &scene_fluid ? SPRITE_LIQUID : SPRITE_POINT;
    int named = text_find_name(sprite_names, params->sprite);
    return named < 0 ? SPRITE_PICTURE : (SpriteShape)named;
}

// Completes the user's options with the scene's defaults. Text options point into `words`.
static bool settle(const Arguments *arguments, bool is_still, Params *params, Buffer *words, Error *error) {
    const Scene *scene = scenes[params->scene];
    ParticleSettings *settings = &params->settings;
    char defaults[1024];
    snprintf(defaults, sizeof defaults, "%s %s %s %s %s", SHARED_DEFAULTS, scene->defaults,
             is_still ? scene->still : "",
             scene->own_emitter && !arguments_given(arguments, "emitter") ? scene->own_emitter : "",
             settings->curl && scene->curl ? scene->curl : "");
    if (!apply_defaults(arguments, defaults, words, params, error) ||
        !add_spots(&settings->wells, "well", params->wells, error) ||
        !add_spots(&settings->obstacles, "obstacle", params->obstacles, error))
        return false;
    if (params->rotate.count < 2 || params->rotate.count > 3)
        return FAIL_USAGE(error, "--rotate takes YAW,PITCH or YAW,PITCH,ROLL");
    memcpy(settings->rotate, params->rotate.values, (size_t)params->rotate.count * sizeof(double));
    settings->shape = shape_of(params);
    if (arguments_given(arguments, "background") && !arguments_given(arguments, "gradient"))
        settings->gradient = settings->background;
    if (isnan(settings->radius) && scene != &scene_fluid)
        settings->radius = DEFAULT_RADIUS;
    if (settings->blend != BLEND_ADD && !arguments_given(arguments, "bloom"))
        settings->bloom = 0;
    if (settings->shape == SPRITE_PICTURE && !arguments_given(arguments, "palette") &&
        !arguments_given(arguments, "color-by"))
        params->palette = "white";
    return true;
}

static bool check_scene(const Arguments *arguments, const Params *params, Error *error) {
    const Scene *scene = scenes[params->scene];
    const ParticleSettings *settings = &params->settings;
    bool is_fluid = scene == &scene_fluid;
    if (arguments->operand_count > 0 && scene != &scene_image)
        return FAIL_USAGE(error, "only --scene image reads a FILE; --over FILE draws on top of one");
    if (is_fluid != (settings->emitter == EMITTER_DAM || settings->emitter == EMITTER_POUR))
        return FAIL_USAGE(error, "--emitter dam and pour are for --scene fluid, which takes no other");
    if (settings->emitter == EMITTER_BRIGHT && scene != &scene_image)
        return FAIL_USAGE(error, "--emitter bright needs --scene image");
    if (is_fluid && (settings->edges != EDGES_BOUNCE || settings->lifetime > 0))
        return FAIL_USAGE(error, "the fluid stays in its tank, so it takes no other --edges and no --lifetime");
    if (settings->anaglyph && !scene->is_3d)
        return FAIL_USAGE(error, "--anaglyph needs a 3D scene: fountain or orbit");
    if (params->over && scene != &scene_image && arguments->common.out_dir)
        return FAIL_USAGE(error, "--over makes one output; name it with -o, not -d");
    return true;
}

static bool load_sprite(Shared *shared, const char *path, Error *error) {
    Frame picture = {0};
    bool ok = image_load(path, &picture, error) && particles_texture_make(&shared->texture, &picture, error);
    frame_free(&picture);
    return ok || FAIL_IN(error, "--sprite is not point, disc, ring or spark");
}

static bool load_song(Shared *shared, const char *path, Plan *plan, Error *error) {
    MidiSong *song = &shared->song;
    Buffer bytes = {0};
    bool ok = source_load(path, MIDI_MAX_BYTES, &bytes, error) &&
              (midi_read(song, bytes.data, bytes.size, error) || FAIL_IN(error, "%s", source_name(path)));
    buffer_free(&bytes);
    if (!ok)
        return false;
    shared->lowest = INT_MAX;
    for (const MidiNote *note = song->notes; note < song->notes + song->count; note++)
        shared->lowest = min_int(shared->lowest, note->pitch), shared->highest = max_int(shared->highest, note->pitch);
    // A note at the very end still gets its frame.
    plan->seconds = fmax(song->seconds, song->notes[song->count - 1].seconds + 1e-3);
    plan->frames = (int)clamp(ceil(plan->seconds * DEFAULT_FPS), 2, INT_MAX);
    return true;
}

static bool start(const Arguments *arguments, const void *values, Plan *plan, Error *error) {
    Params params = *(const Params *)values;
    Buffer words = {0};
    Shared *shared = plan->shared = memory_zeroed(1, sizeof *shared, error);
    bool is_image = scenes[params.scene] == &scene_image;
    plan->has_memory = plan->needs_still = true;
    plan->reads_input = is_image || params.over;
    if (params.over && !is_image)
        plan->operands = (char **)&((const Params *)values)->over, plan->operand_count = 1;
    plan->text_extension = params.dump ? "tsv" : NULL;
    bool ok = shared && settle(arguments, false, &params, &words, error) && check_scene(arguments, &params, error) &&
              ramp_load(&shared->ramp, params.palette, error) &&
              (params.settings.shape != SPRITE_PICTURE || load_sprite(shared, params.sprite, error)) &&
              (!params.midi || load_song(shared, params.midi, plan, error));
    buffer_free(&words);
    return ok;
}

static void stop(void *data) {
    Shared *shared = data;
    particles_texture_free(&shared->texture);
    free(shared->song.notes);
    free(shared);
}

static bool open_show(const Shot *shot, State *state, Error *error) {
    const Params *params = shot->params;
    const Shared *shared = shot->shared;
    Show *show = &state->show;
    show->world.scene = scenes[params->scene], show->world.seed = shot->seed;
    show->size = params->size.width ? params->size
                 : shot->in         ? (Size){shot->in->width, shot->in->height}
                 : state->is_still  ? DEFAULT_SIZE
                                    : DEFAULT_ANIMATION_SIZE;
    // Points are a pixel wide, so a large picture needs more of them to look the same.
    if (state->settings.shape == SPRITE_POINT && !arguments_given(shot->arguments, "count"))
        state->settings.count = (int)(state->settings.count *
                                      clamp((double)min_int(show->size.width, show->size.height) / DEFAULT_SIZE.height,
                                            1, MOST_EXTRA_POINTS));
    show->paint = (Paint){&shared->ramp, arguments_given(shot->arguments, "palette")};
    show->texture = &shared->texture, show->has_music = params->midi, show->is_drawn = !params->dump;
    state->over = (Feed){.paths = (char *const *)&params->over, .count = 1};
    return particles_show_open(show, error);
}

static bool play_notes(const Shot *shot, State *state, Error *error) {
    const Shared *shared = shot->shared;
    const MidiSong *song = &shared->song;
    Buffer strikes = {0};
    bool ok = true, has_snare = false;
    for (; ok && state->next_note < song->count; state->next_note++) {
        MidiNote note = song->notes[state->next_note];
        if (note.seconds + NOTE_SLACK >= shot->start + shot->seconds)
            break;
        Strike strike = {((float)(note.pitch - shared->lowest) + 0.5f) / (float)(shared->highest - shared->lowest + 1),
                         (float)note.velocity / 127};
        ok = buffer_append(&strikes, &strike, sizeof strike, error);
        has_snare |= midi_is_snare(note);
        REPORT_VERBOSE("frame %d: note %d, velocity %d, channel %d", shot->index, note.pitch, note.velocity,
                       note.channel + 1);
    }
    state->show.snares += has_snare;
    particles_play(&state->show.world, (const Strike *)strikes.data, (int)(strikes.size / sizeof(Strike)));
    buffer_free(&strikes);
    return ok;
}

// The driver reads --over, unless it is busy with the image scene's input. Then a stream's last frame is held.
static bool find_over(const Shot *shot, State *state, const Frame **over, Error *error) {
    const Params *params = shot->params;
    bool is_new = !shot->still, ok = true;
    *over = params->over ? shot->in : NULL;
    if (params->over && strcmp(params->over, shot->name) != 0) {
        *over = &state->over_packet.frame;
        ok = feed_read(&state->over, &state->over_packet, &is_new, error) &&
             (!is_new || packet_decode(&state->over_packet, error) || FAIL_IN(error, "%s", source_name(params->over)));
    }
    state->show.backdrop.holds_picture &= !is_new;
    return ok;
}

static bool begin_frame(const Shot *shot, State *state, Error *error) {
    Params params = *(const Params *)shot->params;
    World *world = &state->show.world;
    Buffer words = {0};
    if (shot->first)
        state->is_still = shot->count == 1;
    bool ok = settle(shot->arguments, state->is_still, &params, &words, error);
    buffer_free(&words);
    state->settings = params.settings;
    world->settings = &state->settings, world->picture = scenes[params.scene] == &scene_image ? shot->in : NULL;
    return ok && (shot->first ? open_show(shot, state, error)
                              : !world->picture || shot->still || world->scene->see(world, error));
}

static bool render(Shot *shot, Error *error) {
    const Params *params = shot->params;
    State *state = shot->state;
    const Frame *over;
    if (!begin_frame(shot, state, error) || (params->midi && !play_notes(shot, state, error)) ||
        !particles_show_advance(&state->show, error) || !find_over(shot, state, &over, error))
        return false;
    if (shot->first && state->show.eyes > 0)
        REPORT_VERBOSE("--exposure %.6g", state->show.gain);
    if (shot->skipped)
        return true;
    if (!params->dump)
        return particles_show_develop(&state->show, over, shot->out, error);
    bool with_headings = !state->has_headings;
    state->has_headings = true;
    return particles_dump(&state->show.world, shot->index, with_headings, shot->bytes, error);
}

static void close_state(void *data) {
    State *state = data;
    particles_show_close(&state->show);
    feed_close(&state->over);
    packet_free(&state->over_packet);
}

int main(int argc, char **argv) {
    static const ImageTool tool = {
        .command = {"particles-render", "Draw particles in flow fields, pictures, fountains, orbits and fluid.",
                    "particles-render --size 1280x720 > flow.png", .options = options},
        .params_size = sizeof(Params),
        .state_size = sizeof(State),
        .is_generator = true,
        .start = start,
        .render = render,
        .close = close_state,
        .stop = stop,
    };
    return image_tool_main(&tool, argc, argv);
}
