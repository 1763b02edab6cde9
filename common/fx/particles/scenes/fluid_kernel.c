#include "fx/particles/scenes/fluid_kernel.h"

#include "base/maths.h"
#include "base/simd.h"
#include "fx/particles/motion/collide.h"

static const float BULK_VISCOSITY = 0.07f; // along the line between two blobs: it takes the ring out of the fluid
static const float LEAST_PRESSURE = -0.01f, MOST_PRESSURE = 1; // a little tension holds drops together
static const float WALL_CROWDING = 4.0f;                       // what a wall adds for a blob that is right on it
static const float MAX_TRAVEL = 0.9f;                          // spacings in a tick

enum { GROUP_BUCKETS = 4 * FLUID_COLUMNS }; // the furthest apart that a group's blobs may be

// Up to eight blobs from nearby buckets of one row, each in its own lane. They meet their neighbours one by one.
typedef struct {
    int count;
    int from[3], to[3]; // the neighbours in the row above, the same row and the row below
    f32x8 x, y;
} Group;

typedef struct {
    f32x8 crowding, slope_x, slope_y;
} Contact;

SIMD_INLINE Group take_group(const Fluid *fluid, int i, int end) {
    const Blobs *blobs = &fluid->sorted;
    int row = 1 << fluid->row_shift, first = fluid_bucket(fluid, blobs->x[i], blobs->y[i]);
    int limit = min_int(first + GROUP_BUCKETS, first | (row - 1));
    Group group = {min_int(min_int(end, fluid->starts[limit]) - i, LANES), .x = f32x8_load(blobs->x + i),
                   .y = f32x8_load(blobs->y + i)};
    int last = fluid_bucket(fluid, blobs->x[i + group.count - 1], blobs->y[i + group.count - 1]);
    for (int r = 0; r < 3; r++) {
        group.from[r] = fluid->starts[first + (r - 1) * row - FLUID_COLUMNS];
        group.to[r] = fluid->starts[last + (r - 1) * row + FLUID_COLUMNS + 1];
    }
    return group;
}

SIMD_INLINE void store_lanes(void *to, i32x8 lanes, int count) {
    if (count == LANES)
        i32x8_store(to, lanes);
    else
        memcpy(to, &lanes, (size_t)count * sizeof(int32_t));
}

SIMD_INLINE void touch(Contact *contact, float reach, f32x8 gap, f32x8 normal_x, f32x8 normal_y) {
    f32x8 q = f32x8_clamp(1 - gap * (1 / reach), 0, 1), slope = q * (2 * WALL_CROWDING / reach);
    contact->crowding += WALL_CROWDING * q * q;
    contact->slope_x += slope * normal_x;
    contact->slope_y += slope * normal_y;
}

// What walls and obstacles add to the crowding, and which way that falls off.
SIMD_INLINE Contact touch_solids(const Fluid *fluid, f32x8 x, f32x8 y) {
    const Spots *obstacles = &fluid->world->settings->obstacles;
    const f32x8 zero = {0}, one = f32x8_all(1);
    float reach = FLUID_WALL_REACH * fluid->spacing;
    Contact contact = {zero, zero, zero};
    touch(&contact, reach, fluid->world->half_width - f32x8_abs(x), f32x8_select(x > 0, -one, one), zero);
    touch(&contact, reach, fluid->world->half_height - f32x8_abs(y), zero, f32x8_select(y > 0, -one, one));
    for (const Spot *spot = obstacles->items; spot < obstacles->items + obstacles->count; spot++) {
        f32x8 dx = x - (float)spot->x, dy = y - (float)spot->y, distance = f32x8_sqrt(dx * dx + dy * dy) + 1e-9f;
        touch(&contact, reach, distance - (float)spot->size, dx / distance, dy / distance);
    }
    return contact;
}

void KERNEL(fluid_press)(const Fluid *fluid, int from, int to) {
    const Blobs blobs = fluid->sorted;
    const float area = fluid->reach * fluid->reach;
    for (int i = from; i < to;) {
        const Group group = take_group(fluid, i, to);
        f32x8 sum = {0};
        for (int r = 0; r < 3; r++)
            for (int j = group.from[r]; j < group.to[r]; j++) {
                f32x8 dx = group.x - blobs.x[j], dy = group.y - blobs.y[j];
                f32x8 overlap = f32x8_max(area - dx * dx - dy * dy, f32x8_all(0)), squared = overlap * overlap;
                sum += squared * squared;
            }
        f32x8 crowding = sum * (1 / (area * area * area * area)) - 1 + touch_solids(fluid, group.x, group.y).crowding;
        f32x8 excess = f32x8_clamp(crowding * (1 / FLUID_REST_CROWDING) - 1, LEAST_PRESSURE, MOST_PRESSURE);
        store_lanes(fluid->pressure + i, (i32x8)(excess * fluid->stiffness), group.count);
        i += group.count;
    }
}

// Adds what their neighbours do to the velocities of a group that starts at blob `i`.
SIMD_INLINE void meet_neighbours(const Fluid *fluid, const Group *group, int i, f32x8 *vx, f32x8 *vy) {
    const Blobs blobs = fluid->sorted;
    const float area = fluid->reach * fluid->reach, bulk = BULK_VISCOSITY / (fluid->spacing * fluid->spacing);
    const float viscosity = fluid->viscosity / bulk;
    const float per_pressure = 8 / (area * FLUID_REST_CROWDING * bulk), *pressures = fluid->pressure;
    const f32x8 x = group->x, y = group->y, own_vx = *vx, own_vy = *vy, pressure = f32x8_load(pressures + i);
    f32x8 ax = {0}, ay = {0};
    for (int r = 0; r < 3; r++)
        for (int j = group->from[r]; j < group->to[r]; j++) {
            f32x8 dx = x - blobs.x[j], dy = y - blobs.y[j], dvx = blobs.vx[j] - own_vx, dvy = blobs.vy[j] - own_vy;
            f32x8 overlap = f32x8_max(area - dx * dx - dy * dy, f32x8_all(0)), weight = overlap * overlap * overlap;
            f32x8 apart = (pressure + pressures[j]) * per_pressure + (dvx * dx + dvy * dy);
            ax += weight * (dx * apart + dvx * viscosity);
            ay += weight * (dy * apart + dvy * viscosity);
        }
    *vx += ax * (bulk / (area * area * area));
    *vy += ay * (bulk / (area * area * area));
}

// A blob that touches nothing cannot reach anything in one tick; the others' moves are swept.
static void sweep_blob(const Fluid *fluid, int i) {
    const Blobs *moved = &fluid->moved;
    Particle p = {{fluid->sorted.x[i], fluid->sorted.y[i]}, {moved->vx[i], moved->vy[i]}};
    particles_travel(fluid->world, &p, 1);
    moved->x[i] = p.place.x;
    moved->y[i] = p.place.y;
    moved->vx[i] = p.velocity.x;
    moved->vy[i] = p.velocity.y;
}

void KERNEL(fluid_advance)(const Fluid *fluid, int from, int to) {
    const Blobs blobs = fluid->sorted, moved = fluid->moved;
    const float fastest = MAX_TRAVEL * fluid->spacing;
    for (int i = from; i < to;) {
        const Group group = take_group(fluid, i, to);
        f32x8 vx = f32x8_load(blobs.vx + i), vy = f32x8_load(blobs.vy + i);
        meet_neighbours(fluid, &group, i, &vx, &vy);
        Contact contact = touch_solids(fluid, group.x, group.y);
        f32x8 support = f32x8_max(f32x8_load(fluid->pressure + i), f32x8_all(0)) * (1 / FLUID_REST_CROWDING);
        vx += contact.slope_x * support + fluid->gravity_x;
        vy += contact.slope_y * support + fluid->gravity_y;
        f32x8 keep = fluid->keep * fastest / f32x8_max(f32x8_sqrt(vx * vx + vy * vy), f32x8_all(fastest));
        vx *= keep;
        vy *= keep;
        store_lanes(moved.x + i, (i32x8)(group.x + vx), group.count);
        store_lanes(moved.vx + i, (i32x8)vx, group.count);
        store_lanes(moved.y + i, (i32x8)(group.y + vy), group.count);
        store_lanes(moved.vy + i, (i32x8)vy, group.count);
        if (i32x8_any(contact.crowding > 0))
            for (int lane = 0; lane < group.count; lane++)
                if (contact.crowding[lane] > 0)
                    sweep_blob(fluid, i + lane);
        i += group.count;
    }
    memcpy(moved.id + from, blobs.id + from, (size_t)(to - from) * sizeof(int));
    const Fluid grid = *fluid;
    for (int i = from; i < to; i++)
        grid.buckets[i] = fluid_bucket(&grid, moved.x[i], moved.y[i]);
}
