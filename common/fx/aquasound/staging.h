// A patch or a scene as the listener gets it: near or far, in one channel or two, once or as a loop.
#pragma once
#include "audio/sound.h"
#include "fx/aquasound/seascape.h"

typedef struct {
    double loop_seconds; // NAN for no loop
    double width;        // 0 to 1, or NAN for one channel
    double distance;     // 0 to 1
} Staging;

// Without the water that rings on after a patch.
double staging_seconds(const Seascape *scene, Staging staging);

// Appends to a sound, at that sound's rate, and sets its channels.
bool staging_render(const Seascape *scene, Staging staging, Sound *sound, Error *error);
