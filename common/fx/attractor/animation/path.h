// The way that an animation takes through parameters, bent to stay on chaotic ground.
#pragma once
#include "fx/attractor/orbit/system.h"

#include <stdint.h>

enum { PATH_MAX_FRAMES = 100000 };

// Lays systems on straight lines through the keys, which it brings to one family: `leg` from each key up to the next,
// and then the last key.
bool path_lay(System *systems, int leg, System *keys, int key_count, Error *error);

// Moves each of `count` systems that is not chaotic, or looks unlike those round it, to a better one nearby, in a way
// that changes little from each to the next. `moved` is how many had to move.
bool path_bend(System *systems, int count, uint64_t seed, int *moved, Error *error);
