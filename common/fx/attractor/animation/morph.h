// The timing of a morph. A path through parameters changes its picture in fits: long stretches where little moves, and
// leaps. So the path is cut into many stations, those that would make the picture lurch are left out, and the frames
// are spread evenly over the change that remains. A leap takes several frames, as a dissolve.
#pragma once
#include "fx/attractor/orbit/system.h"

#include <stdint.h>

// A frame shows its own system, `share` of the way to another; the share is at most a half.
typedef struct {
    System other;
    float share;
} Dissolve;

// Fills `count` systems and dissolves for a morph through the keys. A morph that ends where it began stops a frame
// short, as a sweep does. `eases` slows it into and out of each key.
bool morph_plan(System *systems, Dissolve *dissolves, int count, System *keys, int key_count, bool eases, uint64_t seed,
                Error *error);
