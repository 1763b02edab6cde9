// The last steps of a sound, in place: its dynamics, its ends and its level.
#pragma once
#include "audio/sound.h"

typedef struct {
    float *samples;
    size_t length;
    int rate; // Hz
} Stretch;

// The whole of a mono sound.
static inline Stretch stretch_of(const Sound *sound) {
    return (Stretch){sound_samples(sound), sound_length(sound), sound->rate};
}

// A slow gain that brings quiet parts up towards the loudest (amount up to 1) or pushes them down (to -1).
bool master_compress(Stretch stretch, double amount, Error *error);

// Takes out DC, brings both ends to zero, and puts the peak at `peak` dBFS. What is all but silent stays so.
void master_finish(Stretch stretch, double peak);

// Its last two steps alone. `centre` is taken off each sample first.
void master_fade_ends(Stretch stretch);
void master_set_peak(Stretch stretch, float centre, double peak);
