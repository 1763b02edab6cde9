#include "fx/particles/motion/motion_kernel.h"

#include "base/simd.h"
#include "fx/particles/scenes/scene.h"

static const float MAX_SPEED = 1e4f, LEAST_SPEED = 1e-12f;
static const float WELL_CORE = 9; // within about this distance a well's pull falls off again
// With --curl the velocity goes this share of the way to CURL_SPEED * force * slope in each step.
static const float CURL_FOLLOW = 0.25f, CURL_SPEED = 40;

SIMD_INLINE i32x8 nears_obstacle(const Spots *obstacles, f32x8 x, f32x8 y, f32x8 reach) {
    i32x8 near = {0};
    for (const Spot *spot = obstacles->items; spot < obstacles->items + obstacles->count; spot++) {
        f32x8 dx = x - (float)spot->x, dy = y - (float)spot->y, limit = reach + (float)spot->size;
        near |= dx * dx + dy * dy <= limit * limit;
    }
    return near;
}

int KERNEL(particles_move)(const World *world, int from, int to, int *held) {
    const ParticleSettings *settings = world->settings;
    float right = settings->edges == EDGES_NONE ? INFINITY : world->half_width;
    float bottom = settings->edges == EDGES_NONE ? INFINITY : world->half_height;
    float back = settings->edges == EDGES_BOUNCE ? STAGE_SIDE / 2.0f : INFINITY;
    float ground = world->scene->floor != 0 ? world->scene->floor : INFINITY;
    float lifetime = settings->lifetime > 0 ? (float)settings->lifetime : INFINITY;
    int count = 0;
    for (int i = from; i < to; i += LANES) {
        f32x8 x = f32x8_load(world->x + i), y = f32x8_load(world->y + i), age = f32x8_load(world->age + i) + 1;
        f32x8 vx = f32x8_load(world->vx + i), vy = f32x8_load(world->vy + i);
        i32x8 hold = (f32x8_abs(x + vx) > right) | (f32x8_abs(y + vy) > bottom) | (y + vy > ground) | (age >= lifetime);
        hold |= nears_obstacle(&settings->obstacles, x, y, f32x8_abs(vx) + f32x8_abs(vy));
        if (world->z) {
            f32x8 z = f32x8_load(world->z + i), next = z + f32x8_load(world->vz + i);
            hold |= f32x8_abs(next) > back;
            f32x8_store(world->z + i, f32x8_select(hold, z, next));
        }
        f32x8_store(world->x + i, f32x8_select(hold, x, x + vx));
        f32x8_store(world->y + i, f32x8_select(hold, y, y + vy));
        f32x8_store(world->age + i, age);
        if (i32x8_any(hold))
            for (int lane = 0; lane < LANES && i + lane < to; lane++) {
                held[count] = i + lane;
                count -= hold[lane];
            }
    }
    return count;
}

SIMD_INLINE f32x8 blend_corners(const i32x8 corners[4], int shift, f32x8 across, f32x8 down) {
    f32x8 a = f32x8_from((i32x8)((u32x8)corners[0] << shift) >> 16),
          b = f32x8_from((i32x8)((u32x8)corners[1] << shift) >> 16);
    f32x8 c = f32x8_from((i32x8)((u32x8)corners[2] << shift) >> 16),
          d = f32x8_from((i32x8)((u32x8)corners[3] << shift) >> 16);
    f32x8 upper = a + (b - a) * across, lower = c + (d - c) * across;
    return upper + (lower - upper) * down;
}

// A lagging velocity would fling particles out of the swirls, so --curl reads the field as far ahead as it lags.
void KERNEL(particles_follow_field)(const World *world, int from, int to) {
    const Field field = world->field;
    bool curl = world->settings->curl;
    float gain = (float)world->settings->force * field.slope_unit * (curl ? CURL_SPEED : 1);
    float ahead = curl ? 1 / CURL_FOLLOW - 0.5f : 0, left = world->half_width, top = world->half_height;
    for (int i = from; i < to; i += LANES) {
        f32x8 vx = f32x8_load(world->vx + i), vy = f32x8_load(world->vy + i);
        f32x8 u = (f32x8_load(world->x + i) + vx * ahead + left) * field.nodes_per_unit;
        f32x8 v = (f32x8_load(world->y + i) + vy * ahead + top) * field.nodes_per_unit;
        u = f32x8_clamp(u, 0, (float)field.nodes.width - 2);
        v = f32x8_clamp(v, 0, (float)field.nodes.height - 2);
        i32x8 column = i32x8_from(u), row = i32x8_from(v), at = 4 * (row * field.nodes.width + column);
        const int32_t *below = field.slopes + field.nodes.width;
        i32x8 corners[] = {i32x8_gather(field.slopes, at), i32x8_gather(field.slopes + 1, at), i32x8_gather(below, at),
                           i32x8_gather(below + 1, at)};
        u -= f32x8_from(column);
        v -= f32x8_from(row);
        f32x8 ax = blend_corners(corners, 16, u, v) * gain, ay = blend_corners(corners, 0, u, v) * gain;
        f32x8_store(world->vx + i, vx + (curl ? (ay - vx) * CURL_FOLLOW : ax));
        f32x8_store(world->vy + i, vy + (curl ? (-ax - vy) * CURL_FOLLOW : ay));
    }
}

// Plummer's softened gravity: strength * d / (|d|^2 + core^2)^(3/2).
void KERNEL(particles_pull)(const World *world, int from, int to) {
    for (int i = from; i < to; i += LANES) {
        f32x8 x = f32x8_load(world->x + i), y = f32x8_load(world->y + i), ax = {0}, ay = {0}, az = {0};
        f32x8 z = world->z ? f32x8_load(world->z + i) : f32x8_all(0);
        for (const Spot *well = world->wells.items; well < world->wells.items + world->wells.count; well++) {
            f32x8 dx = (float)well->x - x, dy = (float)well->y - y;
            f32x8 square = dx * dx + dy * dy + z * z + WELL_CORE * WELL_CORE;
            f32x8 pull = (float)well->size / (square * f32x8_sqrt(square));
            ax += dx * pull;
            ay += dy * pull;
            az -= z * pull;
        }
        f32x8_store(world->vx + i, f32x8_load(world->vx + i) + ax);
        f32x8_store(world->vy + i, f32x8_load(world->vy + i) + ay);
        if (world->z)
            f32x8_store(world->vz + i, f32x8_load(world->vz + i) + az);
    }
}

SIMD_INLINE void damp(float *velocities, int from, int to, float gravity, float damping) {
    for (int i = from; i < to; i += LANES) {
        f32x8 v = f32x8_clamp((f32x8_load(velocities + i) + gravity) * damping, -MAX_SPEED, MAX_SPEED);
        f32x8_store(velocities + i, f32x8_select(f32x8_abs(v) > LEAST_SPEED, v, f32x8_all(0)));
    }
}

void KERNEL(particles_damp)(const World *world, int from, int to) {
    const ParticleSettings *settings = world->settings;
    damp(world->vx, from, to, (float)settings->gravity[0], (float)settings->damping);
    damp(world->vy, from, to, (float)settings->gravity[1], (float)settings->damping);
    if (world->z)
        damp(world->vz, from, to, 0, (float)settings->damping);
}
