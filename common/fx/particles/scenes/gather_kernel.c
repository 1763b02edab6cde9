#include "fx/particles/scenes/gather_kernel.h"

#include "image/light/light_pixels.h"

static const float STAGGER = 0.8f;                  // how much of its own flight the last pixel leaves after the first
static const float MORPH_FLIGHT = 0.75f;            // how far out a particle is, half way through a morph
static const float FULL_REACH = 1, EASE_OUT = 0.4f; // of the shears for each unit of flight; and its soft start
static const float PACE_SPREAD = 0.3f; // between particles from one place, which draws them out along their path
static const float CIRCLE = 30, CIRCLE_TURNS = 0.8f; // units, of a particle's own circle at most; and turns on the way
static const float SWELL = 0.12f;                    // the share by which the cloud grows
static const float LONGEST_STREAK = 1;               // units
static const float CROWD_LIGHT = 0.22f, MOST_CROWD = 5; // a crowd is brighter by this for each layer, up to so many

// One chunk on its way.
typedef struct {
    _Alignas(64) float x[PARTICLE_CHUNK], y[PARTICLE_CHUNK], reach[PARTICLE_CHUNK];
} Flight;

// Eight particles at one of their homes.
typedef struct {
    f32x8 x, y, delay;
    i32x8 home, color;
} Homes;

SIMD_INLINE u32x8 hash(u32x8 key) {
    key = (key ^ key >> 15) * 0x9e3779b1u;
    key = (key ^ key >> 14) * 0xc2b2ae35u;
    return key ^ key >> 16;
}

SIMD_INLINE f32x8 unit_of(u32x8 bits, int shift) {
    return f32x8_from((i32x8)(bits >> shift & 1023)) * (1 / 1024.0f);
}

// 0 at home; when all are free, from 1 for the last to leave to 1 + STAGGER for the first.
SIMD_INLINE f32x8 flight_of(f32x8 delay, float amount) {
    return f32x8_clamp(amount * (1 + STAGGER) - (delay + 0.5f) * (STAGGER / 256), 0, 1 + STAGGER);
}

SIMD_INLINE f32x8 between(f32x8 from, f32x8 to, f32x8 share) {
    return from + (to - from) * share;
}

// The picture's homes are shared out evenly among the live particles.
SIMD_INLINE Homes load_homes(const World *world, const GatherPicture *picture, int id) {
    const Gather *gather = world->own;
    i32x8 home = {0};
    if (picture->count == world->live && id + LANES <= world->live) {
        home = i32x8_load(picture->homes + id);
    } else {
        double stride = (double)picture->count / world->live;
        EACH_LANE (lane)
            home[lane] = (int32_t)picture->homes[(int)(min_int(id + lane, world->live - 1) * stride)];
    }
    i32x8 x = home & 0xffff, y = (i32x8)((u32x8)home >> 16), pixel = y * gather->size.width + x;
    i32x8 color = i32x8_gather(picture->frame->pixels, pixel * picture->frame->channels);
    if (picture->frame->channels == 3)
        color |= (int32_t)0xff000000;
    float unit = 2 * world->half_width / (float)gather->size.width;
    return (Homes){
        (f32x8_from(x) + 0.5f) * unit - world->half_width, (f32x8_from(y) + 0.5f) * unit - world->half_height,
        f32x8_from(i32x8_gather(gather->delays, pixel) & 255), home, picture->count > 0 ? color : i32x8_all(0)};
}

// Takes particles part of the way to their homes in the second picture, and returns their flight.
SIMD_INLINE f32x8 morph_homes(const World *world, int id, Homes *homes) {
    const Gather *gather = world->own;
    Homes goal = load_homes(world, &gather->to, id);
    f32x8 gone = flight_of(homes->delay, world->morph), left = flight_of(goal.delay, 1 - world->morph);
    f32x8 way = gone / (gone + left), eased = way * way * (3 - 2 * way);
    Pixels from = pixels_unpack(homes->color), to = pixels_unpack(goal.color);
    homes->color = pixels_pack((Pixels){between(from.r, to.r, eased), between(from.g, to.g, eased),
                                        between(from.b, to.b, eased), between(from.a, to.a, eased)});
    homes->x = between(homes->x, goal.x, eased);
    homes->y = between(homes->y, goal.y, eased);
    homes->home = (i32x8)((u32x8)homes->home + (u32x8)goal.home * 3);
    f32x8 scattered = flight_of(between(homes->delay, goal.delay, way), (float)world->settings->scatter);
    return f32x8_max(scattered, 4 * MORPH_FLIGHT * way * (1 - way));
}

// Most particles keep close to their neighbours, and so make wisps; a few stray as dust. False if all are home.
static bool take_off(const World *world, int from, int count, Flight *flight) {
    const Gather *gather = world->own;
    i32x8 flying = {0};
    for (int i = 0; i < count; i += LANES) {
        Homes homes = load_homes(world, &gather->from, from + i);
        f32x8 out = gather->to.frame ? morph_homes(world, from + i, &homes)
                                     : flight_of(homes.delay, (float)world->settings->scatter);
        u32x8 bits = hash((u32x8)homes.home);
        f32x8 reach = FULL_REACH * out * out / (EASE_OUT + out), stray = unit_of(bits, 0), square = stray * stray;
        f32x8 radius = CIRCLE * out * (0.03f * stray + square * square * square * square);
        f32x8 angle = unit_of(bits, 10) + CIRCLE_TURNS * out + gather->spin, swell = 1 + SWELL * reach;
        f32x8_store(flight->x + i, homes.x * swell + radius * f32x8_sin_turns(angle));
        f32x8_store(flight->y + i, homes.y * swell + radius * f32x8_sin_turns(angle + 0.25f));
        f32x8_store(flight->reach + i, reach * (1 - PACE_SPREAD * unit_of(bits, 20)));
        i32x8_store(world->colors + from + i, homes.color & (out > 0));
        flying |= out > 0;
    }
    return i32x8_any(flying);
}

// A plain loop, which the compiler makes as wide as the CPU is. Two parabolas are near enough to a sine.
static void shear_flight(Flight *restrict flight, GatherShear shear, int count) {
    const float rounder = 0x1.8p23f, push_x = -16 * shear.push_x, push_y = -16 * shear.push_y;
    for (int i = 0; i < count; i++) {
        float turns = flight->x[i] * shear.wave_x + flight->y[i] * shear.wave_y + shear.phase;
        float part = turns - ((turns + rounder) - rounder);
        float push = part * (0.5f - fabsf(part)) * flight->reach[i];
        flight->x[i] += push * push_x;
        flight->y[i] += push * push_y;
    }
}

void KERNEL(gather_place)(const World *world, int from, int to) {
    const Gather *gather = world->own;
    Flight flight;
    int count = divide_up(to - from, LANES) * LANES;
    bool is_flying = take_off(world, from, count, &flight);
    for (int k = 0; is_flying && k < GATHER_SHEARS; k++)
        shear_flight(&flight, gather->shears[k], count);
    float longest = gather->has_new_homes ? 0 : LONGEST_STREAK;
    for (int i = 0, id = from; i < count; i += LANES, id += LANES) {
        f32x8 x = f32x8_load(flight.x + i), y = f32x8_load(flight.y + i);
        f32x8 vx = x - f32x8_load(world->x + id), vy = y - f32x8_load(world->y + id);
        f32x8 kept = longest / f32x8_max(f32x8_max(f32x8_abs(vx), f32x8_abs(vy)), f32x8_all(LONGEST_STREAK));
        f32x8_store(world->vx + id, vx * kept);
        f32x8_store(world->vy + id, vy * kept);
        f32x8_store(world->x + id, x);
        f32x8_store(world->y + id, y);
    }
}

// Lays the pixels of a picture that have not left under `layer`. Both are premultiplied, from 0 to 1.
SIMD_INLINE Pixels over_resting(Pixels layer, const Frame *frame, int x, int y, i32x8 rests) {
    if (!i32x8_any(rests))
        return layer;
    Pixels p = pixels_unpack(pixels_load(frame_pixel(frame, x, y), frame->channels) & rests);
    f32x8 alpha = p.a * (1 / 255.0f) * (1 - layer.a), gain = alpha * (1 / 255.0f);
    return (Pixels){layer.r + p.r * gain, layer.g + p.g * gain, layer.b + p.b * gain, layer.a + alpha};
}

void KERNEL(gather_finish_rows)(const World *world, const Light *light, int top, int bottom) {
    const Gather *gather = world->own;
    float scatter = (float)world->settings->scatter;
    float leaving = fmaxf(scatter, world->morph), arriving = fmaxf(scatter, 1 - world->morph);
    float pixels_each = 1 / (float)world->settings->substeps;
    if (world->settings->shape == SPRITE_POINT && world->live > 0)
        pixels_each *= (float)(lerp(gather->from.visible, gather->to.visible, world->morph) / world->live);
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < gather->size.width; x += LANES) {
            float *samples = light_row(light, y) + 4 * x;
            Pixels p = light_load(samples);
            f32x8 layers = p.a * pixels_each, cover = f32x8_min(layers, f32x8_all(1));
            f32x8 gain = cover * (1 + CROWD_LIGHT * f32x8_clamp(layers - 1, 0, MOST_CROWD)) / (p.a + 1e-12f);
            p = (Pixels){f32x8_sqrt(p.r * gain), f32x8_sqrt(p.g * gain), f32x8_sqrt(p.b * gain), f32x8_sqrt(cover)};
            f32x8 delay = f32x8_from(i32x8_load_bytes(gather->delays + (size_t)y * (size_t)gather->size.width + x));
            p = over_resting(p, gather->from.frame, x, y, flight_of(delay, leaving) == 0);
            if (gather->to.frame)
                p = over_resting(p, gather->to.frame, x, y, flight_of(delay, arriving) == 0);
            light_store(samples, p);
        }
}
