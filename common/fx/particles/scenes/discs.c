// Discs of one colour, which differ by how they blend. Each belongs to a voice, whose notes speed it up, turn it and
// throw its shutter open; the shutter then slides back.
#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/scenes/scene.h"

enum { KEY_NOTES = 4, IDLE_BEAT_STEPS = 3 };
static const float NOTE_SPEED = 2.2f;                   // units a frame that a full note adds
static const float LEAST_TURN = 0.5f, MOST_TURN = 1.6f; // radians, for the lowest and the highest note
static const float SHUT = 0.2f;                         // the share of its diameter that a shut disc still shows
static const float OPENING = 0.6f, CLOSING = 0.88f;     // the share of the way open in a step, and of a note that lasts
static const float SWIVEL = 0.22f;                      // the share of the way that a shutter turns to its heading
static const float SMALLEST = 0.35f, LARGEST = 1.6f;    // of --radius

typedef enum { DISC_MULTIPLY, DISC_OVER, DISC_SCREEN, DISC_DIFFERENCE } DiscBlend;

typedef struct {
    float note, open;     // how far the shutter is asked to be open, and how far it is; 0..1
    float heading, swing; // radians: where the disc is going, and where its shutter points
    float size;           // of --radius
} Disc;

typedef struct {
    const World *world;
    const Ramp *ramp;
    Frame *out;
} DiscDrawing;

static bool open_discs(World *world, Error *error) {
    world->own = memory_zeroed((size_t)world->count, sizeof(Disc), error);
    return world->own;
}

// The first are the largest, since the later ones are drawn over them.
static void launch_disc(const World *world, int id, Random *random, Particle *p) {
    float heading = (float)random_range(random, 0, TAU), speed = (float)world->settings->speed;
    float rank = 1 - (float)id / (float)world->count;
    ((Disc *)world->own)[id] = (Disc){0, 0, heading, heading, SMALLEST + (LARGEST - SMALLEST) * rank * rank};
    p->velocity = (Vector3){speed * cosf(heading), speed * sinf(heading)};
}

static void strike_voice(World *world, Strike strike) {
    float gain = NOTE_SPEED * strike.strength * (float)world->settings->kick / (float)world->settings->substeps;
    float turn = LEAST_TURN + (MOST_TURN - LEAST_TURN) * strike.pitch;
    for (int id = strike.voice; id < world->live; id += MUSIC_VOICES) {
        Disc *disc = (Disc *)world->own + id;
        float heading = disc->heading + (id / MUSIC_VOICES % 2 ? turn : -turn);
        float speed = fmaxf(hypotf(world->vx[id], world->vy[id]), (float)fabs(world->settings->speed) + gain);
        world->vx[id] = speed * cosf(heading);
        world->vy[id] = speed * sinf(heading);
        disc->note = fmaxf(disc->note, 1 + strike.strength / 2);
    }
}

static void hear_discs(World *world, const Chord *chord) {
    for (int i = 0; i < chord->count; i++)
        strike_voice(world, chord->strikes[i]);
}

// Without music, the voices take turns at random.
static void prepare_discs(World *world) {
    if (world->has_music || world->steps % IDLE_BEAT_STEPS != 0)
        return;
    Random random = random_stream(random_key(~world->seed, KEY_NOTES), (uint64_t)world->steps);
    Strike strike = {.voice = random_below(&random, MUSIC_VOICES)};
    strike.pitch = (float)random_unit(&random);
    strike.strength = (float)random_unit(&random);
    strike_voice(world, strike);
}

static void push_discs(World *world, int from, int to) {
    float cruise = (float)(fabs(world->settings->speed) * (1 - world->settings->damping));
    for (int id = from; id < to; id++) {
        Disc *disc = (Disc *)world->own + id;
        disc->heading = atan2f(world->vy[id], world->vx[id]);
        disc->swing += SWIVEL * remainderf(disc->heading - disc->swing, (float)TAU);
        disc->open += OPENING * (fminf(disc->note, 1) - disc->open);
        disc->note *= CLOSING;
        world->vx[id] += cruise * cosf(disc->heading);
        world->vy[id] += cruise * sinf(disc->heading);
    }
}

static int blend_level(DiscBlend blend, int ground, int ink) {
    switch (blend) {
    case DISC_MULTIPLY:
        return (ground * ink + 127) / 255;
    case DISC_SCREEN:
        return ground + ink - (ground * ink + 127) / 255;
    case DISC_DIFFERENCE:
        return abs(ground - ink);
    default:
        return ink;
    }
}

// Where the ground is clear there is nothing to blend with, and the ink shows as it is.
static void blend_pixel(Frame *out, int x, int y, Color ink, DiscBlend blend, float cover) {
    uint8_t *pixel = frame_pixel(out, x, y);
    const uint8_t levels[] = {ink.r, ink.g, ink.b};
    float ground = out->channels == 4 ? (float)pixel[3] / 255 : 1, alpha = ground + cover * (1 - ground);
    for (int c = 0; c < 3; c++) {
        float mixed = (float)levels[c] + (float)(blend_level(blend, pixel[c], levels[c]) - levels[c]) * ground;
        pixel[c] = to_byte((float)pixel[c] + (mixed - (float)pixel[c]) * (cover / alpha));
    }
    if (out->channels == 4)
        pixel[3] = to_byte(255 * alpha);
}

static void draw_disc(const DiscDrawing *job, int id, int top, int bottom) {
    const World *world = job->world;
    const Disc *disc = (const Disc *)world->own + id;
    float width = (float)job->out->width, scale = width / (2 * world->half_width);
    float middle_x = (world->x[id] + world->half_width) * scale, middle_y = (world->y[id] + world->half_height) * scale;
    float radius = (float)world->settings->radius * disc->size * scale;
    float ahead_x = cosf(disc->swing), ahead_y = sinf(disc->swing);
    float shutter = (radius + 1) * (1 - 2 * (SHUT + (1 - SHUT) * disc->open)); // how far ahead its edge is
    int voice = id % MUSIC_VOICES, end = (int)clampf(middle_y + radius + 2, (float)top, (float)bottom);
    Color ink = ramp_at(job->ramp, (float)voice / (MUSIC_VOICES - 1));
    for (int y = (int)clampf(middle_y - radius - 1, (float)top, (float)bottom); y < end; y++) {
        float v = (float)y + 0.5f - middle_y, half = sqrtf(fmaxf((radius + 1) * (radius + 1) - v * v, 0));
        int right = (int)clampf(middle_x + half + 1, 0, width);
        for (int x = (int)clampf(middle_x - half, 0, width); x < right; x++) {
            float u = (float)x + 0.5f - middle_x;
            float cover = clampf(radius + 0.5f - sqrtf(u * u + v * v), 0, 1) *
                          clampf(u * ahead_x + v * ahead_y - shutter + 0.5f, 0, 1);
            if (cover > 0)
                blend_pixel(job->out, x, y, ink, (DiscBlend)voice, cover);
        }
    }
}

static void draw_rows(void *context, int top, int bottom) {
    const DiscDrawing *job = context;
    for (int id = 0; id < job->world->live; id++)
        draw_disc(job, id, top, bottom);
}

static bool draw_discs(const World *world, const Ramp *ramp, const Frame *backdrop, Frame *out, Error *error) {
    if (!frame_copy(out, backdrop, error))
        return false;
    pool_rows(out->height, out->width, draw_rows, &(DiscDrawing){world, ramp, out});
    return true;
}

static void set_defaults(ParticleSettings *settings, SceneUse use) {
    (void)use;
    settings->count = 44;
    settings->warmup = 40;
    settings->speed = 0.25;
    settings->damping = 0.92;
    settings->edges = EDGES_BOUNCE;
    settings->bounce = 1;
    settings->shape = SPRITE_OWN;
    settings->radius = 26;
    settings->ramp = "ff6b4a";
    settings->trail = 0;
    settings->background = color_rgb(0x17607f);
    settings->gradient = color_rgb(0x123c66);
}

const Scene scene_discs = {
    .set_defaults = set_defaults,
    .meter = 0.3f,
    .open = open_discs,
    .launch = launch_disc,
    .prepare = prepare_discs,
    .push = push_discs,
    .hear = hear_discs,
    .draw = draw_discs,
};
