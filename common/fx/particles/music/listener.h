// A recording as the chord of each frame: an onset is a strike, the bass pushes and the treble sparkles.
#pragma once
#include "audio/music.h"
#include "fx/particles/motion/world.h"

// It starts zeroed.
typedef struct {
    Music last;
    float usual_bass, swell; // the bass of the last moments, and how far above that it was in the last frame
    int onsets;
    Strike strikes[MUSIC_VOICES];
} Listener;

// The chord's strikes last until the next call.
Chord particles_listen(Listener *listener, const Music *music, double seconds);
