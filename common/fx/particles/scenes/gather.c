// Particles carry a picture's pixels away along eddies, and bring them back; see gather_kernel.h.
#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/scenes/gather_kernel.h"
#include "fx/particles/scenes/scene.h"
#include "image/draw.h"
#include "image/resample.h"

#include <string.h>

enum { KEY_EDDIES = 5, KEY_DELAYS, WAVES = 4 };
enum { GROUND_TOLERANCE = 16 }; // levels, within which a pixel is the background and does not fly

// A wave's length is --noise-scale times this, and it pushes by this share of its length in each shear.
static const float WAVE_LENGTHS[WAVES] = {1.7f, 1.35f, 0.85f, 0.6f};
static const float WAVE_PUSH = 0.15f;
static const double SQUEEZE = 0.27; // radians that a push is off its wave's crest, which folds the cloud like silk
static const double SPIN = 1.5;     // turns of a particle's own circle, for each turn of the waves

// A pixel's delay is a sweep from right to left, so that a title assembles as it is read, with a ragged front and a
// grain.
static const float DELAY_SWEEP = 0.62f, DELAY_RAG = 0.13f, DELAY_GRAIN = 0.3f, RAG_UNITS = 70;

static void close_gather(void *own) {
    Gather *gather = own;
    frame_free(&gather->from.fitted);
    frame_free(&gather->to.fitted);
    free(gather->from.homes);
    free(gather->to.homes);
    free(gather->delays);
    free(gather);
}

// Parabolas again stand in for a sine.
static float ripple(float turns) {
    float part = turns - (float)(int)turns - 0.5f;
    return part * (8 - 16 * fabsf(part));
}

static void delay_rows(void *context, int top, int bottom) {
    const World *world = context;
    const Gather *gather = world->own;
    Random random = random_stream(~world->seed, KEY_DELAYS);
    uint32_t salt = (uint32_t)random_bits(&random);
    float first = 1 + (float)random_unit(&random), second = 1 + (float)random_unit(&random);
    float width = (float)gather->size.width, rags = 2 * world->half_width / width / RAG_UNITS;
    for (int y = top; y < bottom; y++) {
        float v = (float)y * rags, bend = 0.3f * ripple(second + 1.3f * v);
        size_t pixel = (size_t)y * (size_t)gather->size.width;
        for (int x = 0; x < gather->size.width; x++, pixel++) {
            float u = (float)x * rags, rag = ripple(first + 0.8f * u + bend) * ripple(second + 0.7f * v + 0.45f * u);
            float grain = (float)(gather_hash((uint32_t)pixel + salt) >> 22) / 1024 - 0.5f;
            float delay = 0.5f - DELAY_SWEEP * ((float)x / width - 0.5f) + DELAY_RAG * rag + DELAY_GRAIN * grain;
            gather->delays[pixel] = to_byte(255 * delay);
        }
    }
}

// A picture of another size is scaled to fit, in the middle of a clear frame.
static bool fit_picture(GatherPicture *picture, const Frame *frame, Size size, Error *error) {
    picture->frame = frame;
    if (frame->width == size.width && frame->height == size.height)
        return true;
    picture->frame = &picture->fitted;
    if (resample_same_shape(frame_size(frame), size))
        return resample(&picture->fitted, frame, size, RESAMPLE_SHARP, error);
    Frame scaled = {0};
    bool ok = resample(&scaled, frame, resample_scale_into(frame_size(frame), size), RESAMPLE_SHARP, error) &&
              frame_shape(&picture->fitted, size.width, size.height, 4, error);
    if (ok) {
        memset(picture->fitted.pixels, 0, frame_bytes(&picture->fitted));
        draw_frame_over(&picture->fitted, &scaled, (size.width - scaled.width) / 2, (size.height - scaled.height) / 2);
    }
    frame_free(&scaled);
    return ok;
}

static bool is_visible(Color color, Color ground) {
    int distance = max_int(max_int(abs(color.r - ground.r), abs(color.g - ground.g)), abs(color.b - ground.b));
    return color.a > 0 && (ground.a < 255 || distance > GROUND_TOLERANCE);
}

// Lists the visible pixels whose hash is within `limit`, as far as there is room, and counts all that are visible.
static void list_homes(const World *world, GatherPicture *picture, uint32_t limit) {
    const Frame frame = *picture->frame;
    const Color ground = world->settings->background;
    int visible = 0, count = 0, room = world->count;
    for (int y = 0; y < frame.height; y++)
        for (int x = 0; x < frame.width; x++) {
            if (!is_visible(frame_get(&frame, x, y), ground))
                continue;
            uint32_t home = (uint32_t)y << 16 | (uint32_t)x;
            visible++;
            if (count < room) {
                picture->homes[count] = home;
                count += limit == UINT32_MAX || gather_hash(home) <= limit;
            }
        }
    picture->visible = visible;
    picture->count = count;
}

// Where there are too few particles a pixel's own hash decides, so that the choice is steady in a video.
static void find_homes(const World *world, GatherPicture *picture) {
    list_homes(world, picture, UINT32_MAX);
    if (picture->visible > world->count)
        list_homes(world, picture, (uint32_t)((double)UINT32_MAX * world->count / picture->visible));
}

static bool take_picture(const World *world, GatherPicture *picture, const Frame *frame, Error *error) {
    if (!picture->homes)
        picture->homes = memory_zeroed((size_t)world->count, sizeof *picture->homes, error);
    if (!picture->homes || !fit_picture(picture, frame, world->size, error))
        return false;
    find_homes(world, picture);
    return true;
}

static bool open_gather(World *world, Error *error) {
    if (size_area(world->size) * 4 > INT32_MAX)
        return FAIL_BECAUSE(error, CAUSE_LARGE_PICTURE, "the picture takes more than the limit of 2 GiB");
    Gather *gather = world->own = memory_zeroed(1, sizeof *gather, error);
    if (!gather)
        return false;
    gather->delays = memory_array((size_t)size_area(world->size), 1, error);
    world->colors = memory_array(particles_capacity(world), sizeof *world->colors, error);
    if (!gather->delays || !world->colors)
        return false;
    gather->size = world->size;
    pool_rows(world->size.height, world->size.width, delay_rows, world);
    return !world->goal || take_picture(world, &gather->to, world->goal, error);
}

static bool see_gather(World *world, Error *error) {
    Gather *gather = world->own;
    if (!take_picture(world, &gather->from, world->picture, error))
        return false;
    world->live = max_int(gather->from.count, gather->to.count);
    gather->seen_at = world->steps;
    return true;
}

// The waves point all round, and each is used again, so that particles wind round the eddies.
static void prepare_gather(World *world) {
    Gather *gather = world->own;
    Random random = random_stream(~world->seed, KEY_EDDIES);
    double angle = random_range(&random, 0, TAU);
    for (int i = 0; i < WAVES; i++) {
        double length = WAVE_LENGTHS[i] * world->settings->noise_scale, push = WAVE_PUSH * length;
        double phase = random_unit(&random) + (i % 2 ? world->drift : -world->drift) / sqrt((double)WAVE_LENGTHS[i]);
        angle += random_range(&random, 0.19, 0.23) * TAU;
        double along = angle + TAU / 4 + SQUEEZE;
        gather->shears[i] =
            (GatherShear){(float)(cos(angle) / length), (float)(sin(angle) / length), (float)fmod(phase, 1),
                          (float)(push * cos(along)), (float)(push * sin(along))};
    }
    for (int i = WAVES; i < GATHER_SHEARS; i++)
        gather->shears[i] = gather->shears[i - WAVES];
    gather->spin = (float)fmod(SPIN * world->drift, 1);
    gather->has_new_homes = gather->seen_at == world->steps;
    if (gather->from.frame != &gather->from.fitted)
        gather->from.frame = world->picture;
}

static void push_gather(World *world, int from, int to) {
    DISPATCH(gather_place)(world, from, to);
}

// Music reaches this scene through the scatter alone.
static void hear_gather(World *world, const Chord *chord) {
    (void)world;
    (void)chord;
}

static void finish_rows(const World *world, const Light *light, int top, int bottom) {
    DISPATCH(gather_finish_rows)(world, light, top, bottom);
}

static void set_defaults(ParticleSettings *settings, SceneUse use) {
    (void)use;
    settings->count = 2500000;
    settings->evolve = 0.003;
    settings->ramp = "white";
    settings->radius = 0.6;
    settings->trail = 0;
    settings->motion_blur = 0;
    settings->bloom = 0.2;
}

const Scene scene_gather = {
    .set_defaults = set_defaults,
    .reads_picture = true,
    .open = open_gather,
    .close = close_gather,
    .see = see_gather,
    .prepare = prepare_gather,
    .push = push_gather,
    .hear = hear_gather,
    .finish_rows = finish_rows,
    .moves_itself = true,
};
