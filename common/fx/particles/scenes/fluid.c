// Blobs that repel their neighbours, in a tank that is the picture. A step is cut into as many ticks as the spacing
// needs, so the fluid moves alike whatever the count.
#include "base/memory.h"
#include "base/pool.h"
#include "fx/particles/motion/collide.h"
#include "fx/particles/scenes/fluid_kernel.h"
#include "fx/particles/scenes/foam.h"
#include "fx/particles/scenes/scene.h"

#include <string.h>

enum { BLOBS_A_TASK = 1024, MAX_TICKS = 96, SPARE_BUCKETS = 4 };
static const double FILL = 0.3, MOST_FILL = 0.8, DAM_HEIGHT = 0.8; // shares of the tank
static const float ROW_HEIGHT = 0.8660254f;                        // of a triangular lattice, in spacings
static const float SOUND_SPEED = 12;                               // units a step
static const float SOUND_TRAVEL = 1.03f;                           // spacings a tick: nearly the most that stays stable
static const float CROWDING_GAIN = 1.9f; // the square of the speed of sound, for each unit of stiffness
static const float MOST_VISCOSITY = 0.15f;
static const float FAST = 2.6f; // units a step, for --color-by speed
static const float SPOUT_WIDTH = 24, SPOUT_SPEED = 3, SPOUT_PLACE = -0.35f;

float scene_fluid_spacing(const World *world) {
    return ((const Fluid *)world->own)->spacing;
}

static void close_fluid(void *own) {
    Fluid *fluid = own;
    void *blocks[] = {fluid->sorted.x, fluid->moved.x, fluid->sorted.id, fluid->moved.id,
                      fluid->starts,   fluid->buckets, fluid->pressure,  fluid};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
}

static bool open_blobs(Blobs *blobs, size_t count, Error *error) {
    blobs->x = memory_zeroed(count, 4 * sizeof(float), error);
    blobs->id = memory_array(count, sizeof(int), error);
    if (!blobs->x || !blobs->id)
        return false;
    blobs->y = blobs->x + count;
    blobs->vx = blobs->y + count;
    blobs->vy = blobs->vx + count;
    return true;
}

// A few blobs in a large tank get wider buckets, so that the grid costs no more than they do.
static bool open_grid(Fluid *fluid, Error *error) {
    const World *world = fluid->world;
    fluid->left = world->half_width;
    fluid->top = world->half_height;
    float area = 4 * world->half_width * world->half_height;
    fluid->rows_per_unit = fminf(1 / fluid->reach, sqrtf(SPARE_BUCKETS * (float)world->count / area));
    while (1 << fluid->row_shift < ((int)(2 * world->half_width * fluid->rows_per_unit) + 4) * FLUID_COLUMNS)
        fluid->row_shift++;
    fluid->bucket_count = ((int)(2 * world->half_height * fluid->rows_per_unit) + 3) << fluid->row_shift;
    fluid->starts = memory_array((size_t)fluid->bucket_count + 2, sizeof(int), error);
    return fluid->starts;
}

// Copies a particle to place `i` of the moved blobs.
static void take_blob(const World *world, int i, int id) {
    const Fluid *fluid = world->own;
    const Blobs *blobs = &fluid->moved;
    blobs->x[i] = world->x[id];
    blobs->y[i] = world->y[id];
    blobs->id[i] = id;
    blobs->vx[i] = world->vx[id] / (float)fluid->ticks;
    blobs->vy[i] = world->vy[id] / (float)fluid->ticks;
    fluid->buckets[i] = fluid_bucket(fluid, blobs->x[i], blobs->y[i]);
}

static void add_blob(World *world, Particle p) {
    Fluid *fluid = world->own;
    if (world->live == world->count || particles_in_obstacle(world, p.place))
        return;
    Random random = random_stream(world->seed, (uint64_t)world->live);
    p.place.x += (float)random_range(&random, -0.02, 0.02) * fluid->spacing;
    particles_travel(world, &p, 0);
    particles_put(world, world->live, p);
    take_blob(world, world->live, world->live);
    world->live++;
}

// A block against the left wall, built column by column.
static void build_dam(World *world, double fill) {
    float spacing = scene_fluid_spacing(world), height = 2 * world->half_height * (float)fmax(DAM_HEIGHT, fill + 0.15);
    int rows = max_int(1, (int)(height / spacing)),
        columns = max_int(1, (int)(2 * world->half_width / (spacing * ROW_HEIGHT)));
    for (int column = 0; column < columns && world->live < world->count; column++)
        for (int row = 0; row < rows; row++)
            add_blob(world,
                     (Particle){{spacing * (0.6f + ROW_HEIGHT * (float)column) - world->half_width,
                                 world->half_height - spacing * (0.6f + (float)row + 0.5f * (float)(column % 2))},
                                {0},
                                (float)row / (float)rows});
}

static void pour(World *world) {
    Fluid *fluid = world->own;
    float spacing = fluid->spacing, middle = SPOUT_PLACE * world->half_width;
    int across = max_int(1, (int)(SPOUT_WIDTH / spacing));
    for (fluid->poured += SPOUT_SPEED / (float)fluid->ticks; fluid->poured >= spacing * ROW_HEIGHT;) {
        fluid->poured -= spacing * ROW_HEIGHT;
        fluid->odd_row = !fluid->odd_row;
        float shift = 0.5f * (float)(fluid->odd_row - across);
        for (int i = 0; i < across; i++)
            add_blob(world, (Particle){{middle + spacing * ((float)i + shift),
                                        fluid->poured + FLUID_WALL_REACH * spacing - world->half_height},
                                       {0, SPOUT_SPEED},
                                       (float)world->live / (float)world->count});
    }
}

static bool open_arrays(World *world, Error *error) {
    Fluid *fluid = world->own;
    size_t count = (size_t)world->count;
    fluid->buckets = memory_array(count, sizeof(int), error);
    fluid->pressure = memory_zeroed(count, sizeof(float), error);
    world->foam = memory_zeroed(count, sizeof(float), error);
    if (!fluid->buckets || !fluid->pressure || !world->foam)
        return false;
    return open_blobs(&fluid->sorted, count, error) && open_blobs(&fluid->moved, count, error) &&
           open_grid(fluid, error);
}

static bool refuse_count(int count, double spacing, Error *error) {
    error_set_cause(error, ERROR_USAGE, CAUSE_FULL_TANK, "%d blobs of radius %.3g do not fit in the tank", count,
                    spacing / 2);
    return false;
}

static bool open_fluid(World *world, Error *error) {
    Fluid *fluid = world->own = memory_zeroed(1, sizeof *fluid, error);
    if (!fluid)
        return false;
    double room = 4.0 * world->half_width * world->half_height / ROW_HEIGHT / world->count,
           radius = world->settings->radius;
    double spacing = isnan(radius) ? fmin(sqrt(FILL * room), STAGE_SIDE / 8.0) : 2 * radius,
           fill = spacing * spacing / room;
    *fluid = (Fluid){world, (float)spacing, (float)spacing * FLUID_REACH};
    fluid->ticks = (int)clamp(ceil(SOUND_SPEED / (SOUND_TRAVEL * spacing)), 2, MAX_TICKS);
    fluid->stiffness = (float)pow(SOUND_TRAVEL * spacing, 2) / CROWDING_GAIN;
    world->live = 0;
    world->usual_speed = FAST;
    if (fill > MOST_FILL)
        return refuse_count(world->count, spacing, error);
    if (!open_arrays(world, error))
        return false;
    if (world->settings->emitter != EMITTER_DAM)
        return true;
    build_dam(world, fill);
    if (world->live < world->count)
        return refuse_count(world->count, spacing, error);
    return true;
}

// A counting sort, which keeps the order within a bucket.
static void sort_blobs(Fluid *fluid, int count) {
    const Blobs from = fluid->moved, to = fluid->sorted;
    int *starts = fluid->starts;
    memset(starts, 0, ((size_t)fluid->bucket_count + 2) * sizeof *starts);
    for (int i = 0; i < count; i++)
        starts[fluid->buckets[i] + 2]++;
    for (int bucket = 2, sum = 0; bucket < fluid->bucket_count + 2; bucket++)
        starts[bucket] = sum += starts[bucket];
    for (int i = 0; i < count; i++) {
        int at = starts[fluid->buckets[i] + 1]++;
        to.x[at] = from.x[i];
        to.y[at] = from.y[i];
        to.vx[at] = from.vx[i];
        to.vy[at] = from.vy[i];
        to.id[at] = from.id[i];
    }
}

static void press_task(void *context, int task) {
    const Fluid *fluid = context;
    DISPATCH(fluid_press)(fluid, task * BLOBS_A_TASK, min_int((task + 1) * BLOBS_A_TASK, fluid->world->live));
}

static void advance_task(void *context, int task) {
    const Fluid *fluid = context;
    DISPATCH(fluid_advance)(fluid, task * BLOBS_A_TASK, min_int((task + 1) * BLOBS_A_TASK, fluid->world->live));
}

static void step_fluid(World *world) {
    const ParticleSettings *settings = world->settings;
    Fluid *fluid = world->own;
    const Blobs blobs = fluid->moved;
    float ticks = (float)fluid->ticks;
    fluid->gravity_x = (float)settings->gravity[0] / (ticks * ticks);
    fluid->gravity_y = (float)settings->gravity[1] / (ticks * ticks);
    fluid->keep = (float)pow(settings->damping, 1 / ticks);
    fluid->viscosity = MOST_VISCOSITY * (float)settings->viscosity;
    for (int i = 0; i < world->live; i++)
        take_blob(world, i, blobs.id[i]);
    for (int tick = 0; tick < fluid->ticks; tick++) {
        if (world->live < world->count)
            pour(world);
        sort_blobs(fluid, world->live);
        pool_for(divide_up(world->live, BLOBS_A_TASK), press_task, fluid);
        pool_for(divide_up(world->live, BLOBS_A_TASK), advance_task, fluid);
    }
    for (int i = 0; i < world->live; i++) {
        int id = blobs.id[i];
        float vx = blobs.vx[i] * ticks, vy = blobs.vy[i] * ticks;
        float jolt_x = vx - world->vx[id] - (float)settings->gravity[0],
              jolt_y = vy - world->vy[id] - (float)settings->gravity[1];
        world->foam[id] = particles_foam_step(world->foam[id], sqrtf(vx * vx + vy * vy),
                                              sqrtf(jolt_x * jolt_x + jolt_y * jolt_y), fluid->pressure[i] <= 0);
        world->x[id] = blobs.x[i];
        world->y[id] = blobs.y[i];
        world->vx[id] = vx;
        world->vy[id] = vy;
        world->age[id]++;
    }
}

static void set_defaults(ParticleSettings *settings, SceneUse use) {
    settings->count = 12000;
    settings->emitter = EMITTER_DAM;
    settings->edges = EDGES_BOUNCE;
    settings->bounce = 0;
    settings->gravity[0] = 0;
    settings->gravity[1] = 0.13;
    settings->damping = 0.997;
    settings->ramp = "ocean";
    settings->trail = 0;
    settings->background = color_rgb(0x070b18);
    settings->gradient = color_rgb(0x1a2440);
    settings->shape = SPRITE_LIQUID;
    settings->radius = NAN;
    if (use.is_still)
        settings->warmup = 140;
}

const Scene scene_fluid = {
    .set_defaults = set_defaults,
    .meter = 0.4f,
    .open = open_fluid,
    .close = close_fluid,
    .prepare = step_fluid,
    .moves_itself = true,
};
