// Turns sound into the signals of audio/music.h. It looks back only, sets its own gain, and gives the same result
// however the sound is cut into pieces.
#pragma once
#include "audio/filter.h"
#include "audio/music.h"

#include <stddef.h>

enum { FOLLOWER_RATE = 32000, FOLLOWER_BANDS = 4, FOLLOWER_MEMORY_HOPS = 12 };

typedef struct {
    Biquad sections[4];
    int section_count;
    double energy;                       // summed over this hop
    double envelope;                     // amplitude
    double peak;                         // of the envelope, slowly forgotten
    double recent[FOLLOWER_MEMORY_HOPS]; // the last hops' amplitudes
} FollowerBand;

typedef struct {
    FollowerBand bands[FOLLOWER_BANDS]; // in the order of MusicSignal
    int samples_in_hop;
    long hops, hops_since_onset;
    double before_hit, strongest_hit; // amplitudes of the whole sound
    Music now;
} Follower;

void follower_begin(Follower *follower);

// Takes mono samples at FOLLOWER_RATE. Gives the highest that each signal was during them.
Music follower_listen(Follower *follower, const float *samples, size_t count);
