// A block of samples: floats with full scale at 1, channels interleaved. Set `rate` and `channels` in a zeroed Sound,
// then append; sound_free releases it.
#pragma once
#include "base/buffer.h"
#include "base/maths.h"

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

// Appends silence until it has this length.
bool sound_pad(Sound *sound, size_t length, Error *error);

// Appends what `from`, which has the same channels, holds of `length` samples from `first` on.
bool sound_append_part(Sound *sound, const Sound *from, size_t first, size_t length, Error *error);

// A sound dips to nothing for 4 ms on each side of a seam, so that the jump does not click.
static inline float sound_seam_gain(double samples_from_seam, int rate) {
    return (float)smoothstep(samples_from_seam / (0.004 * rate));
}

// Takes away its first samples, or all if it has fewer.
void sound_drop_start(Sound *sound, size_t length);

// Empties it and keeps its memory, for samples of the same kind as `like`'s.
static inline void sound_restart(Sound *sound, const Sound *like) {
    *sound = (Sound){like->rate, like->channels, {sound->samples.data, 0, sound->samples.capacity}};
}

void sound_free(Sound *sound);
