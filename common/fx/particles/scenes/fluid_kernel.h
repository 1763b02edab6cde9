// The forces between the blobs of a fluid. With q = 1 - (distance / reach)^2, a blob's crowding is the sum of q^4 over
// its neighbours; crowding above that of rest is pressure, which pushes each pair apart along that term's slope. No
// root is taken, which would cost more than all the rest.
// Time is in ticks, the parts into which a step is cut.
#pragma once
#include "base/cpu.h"
#include "fx/particles/motion/world.h"

// The reach in spacings, and the crowding of a triangular lattice of that spacing.
#define FLUID_REACH 2.1f
#define FLUID_REST_CROWDING 2.208f
#define FLUID_WALL_REACH 1.1f // spacings

enum { FLUID_COLUMNS = 3 };

typedef struct {
    float *x, *y, *vx, *vy;
    int *id;
} Blobs;

typedef struct {
    const World *world;
    float spacing, reach;
    int ticks; // in a step
    float stiffness, viscosity, keep, gravity_x, gravity_y;

    // A grid of buckets at least `reach` high and FLUID_COLUMNS times narrower, with an empty border. A row is a power
    // of two of them.
    int row_shift, bucket_count;
    float rows_per_unit, left, top; // the tank's corner is at -left, -top
    int *starts;                    // of each bucket's blobs in `sorted`, and the end of the last

    Blobs sorted, moved;
    int *buckets; // of the moved blobs
    float *pressure;
    float poured; // how far the last row has come from the spout
    bool odd_row;
} Fluid;

static inline int fluid_bucket(const Fluid *fluid, float x, float y) {
    return (((int)((y + fluid->top) * fluid->rows_per_unit) + 1) << fluid->row_shift) +
           (int)((x + fluid->left) * (fluid->rows_per_unit * FLUID_COLUMNS)) + FLUID_COLUMNS;
}

// Works out the pressure of the sorted blobs [from, to).
KERNEL_DECLARE_AVX512(void, fluid_press, (const Fluid *fluid, int from, int to));

// Gives the same blobs in `moved` their next velocity and place.
KERNEL_DECLARE_AVX512(void, fluid_advance, (const Fluid *fluid, int from, int to));
