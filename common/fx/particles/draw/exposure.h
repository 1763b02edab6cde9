// What added light is multiplied by: the user's gain, or one that follows the picture slowly.
#pragma once
#include "fx/particles/motion/world.h"

// It starts zeroed.
typedef struct {
    double frames_held; // how many frames' light the trails add up to
    double total;       // of the last frame's light
    double metered;     // the typical light of one frame, smoothed
    double gain;
} Exposure;

// Call once for each frame, when its light has been measured.
void particles_expose(Exposure *exposure, const World *world, const Light *light);
