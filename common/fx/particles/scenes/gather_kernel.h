// The gather scene's data and inner loops. A particle is a pixel, and its place is a function of its home, the scatter
// and the time; so it answers at once to a follower, and is exactly at home at 0.
#pragma once
#include "base/cpu.h"
#include "fx/particles/motion/world.h"

enum { GATHER_SHEARS = 16 };

// A picture at the output's size, and those of its pixels that fly.
typedef struct {
    const Frame *frame;
    Frame fitted;    // holds it, if the original has another size
    uint32_t *homes; // x in the low 16 bits and y in the high, in the order of rows
    int count;
    int visible; // how many pixels they stand for
} GatherPicture;

// Moves a particle by `push` times the sine of wave . place + phase, in turns. A run of them follows a field of eddies.
typedef struct {
    float wave_x, wave_y, phase, push_x, push_y;
} GatherShear;

typedef struct {
    GatherPicture from, to; // `to` has no frame unless there is a morph
    Size size;
    uint8_t *delays; // how late each pixel leaves
    GatherShear shears[GATHER_SHEARS];
    float spin;         // turns, of the particles' own small circles
    int64_t seen_at;    // the step at which the picture last changed
    bool has_new_homes; // so the last places are no guide to the velocities
} Gather;

static inline uint32_t gather_hash(uint32_t key) {
    key = (key ^ key >> 15) * 0x9e3779b1u;
    key = (key ^ key >> 14) * 0x85ebca6bu;
    return key ^ key >> 16;
}

// Sets the places, velocities and colours of particles [from, to), which are one chunk.
KERNEL_DECLARE_AVX512(void, gather_place, (const World *world, int from, int to));

// Turns rows of summed light, with its weight in place of coverage, into levels; and lays them over the pixels that
// are at home.
KERNEL_DECLARE_AVX512(void, gather_finish_rows, (const World *world, const Light *light, int top, int bottom));
