// A patch or a scene as the listener gets it: near or far, in one channel or two, once or as a loop.
#pragma once
#include "audio/sound.h"
#include "fx/aquasound/scene/scene.h"

typedef struct {
    double loop_seconds; // NAN for no loop
    double width;        // 0 to 1, or NAN for one channel
    double distance;     // 0 to 1
} SoundPlacement;

// Without the water that rings on after a patch.
double placement_seconds(const SoundScene *scene, SoundPlacement placement);

// Appends to a sound, at that sound's rate, and sets its channels.
bool placement_render(const SoundScene *scene, SoundPlacement placement, Sound *sound, Error *error);
