// A block of samples: floats with full scale at 1, channels interleaved. Set `rate` and `channels` in a zeroed Sound,
// then append; sound_free releases it.
#pragma once
#include "base/buffer.h"

typedef struct Sound {
    int rate, channels; // Hz, count
    Buffer samples;
    bool is_loop; // its end runs on into its start
} Sound;

static inline float *sound_samples(const Sound *sound) {
    return (float *)sound->samples.data;
}

// In samples of one channel, as are all lengths here.
static inline size_t sound_length(const Sound *sound) {
    return sound->samples.size ? sound->samples.size / sizeof(float) / (size_t)sound->channels : 0;
}

static inline double sound_seconds(const Sound *sound) {
    return (double)sound_length(sound) / sound->rate;
}

// Appends silence and returns where it starts, or NULL.
float *sound_extend(Sound *sound, size_t length, Error *error);

void sound_free(Sound *sound);
