// What a note does to the particles. Low notes strike on the left of the stage and high ones on the right.
#pragma once
#include "fx/particles/world.h"

typedef struct {
    float pitch;    // 0..1 over the song's range
    float strength; // 0..1
} Strike;

// Lets the last frame's flashes fade, then kicks, spins and colours the particles round each strike.
void particles_play(World *world, const Strike *strikes, int count);
