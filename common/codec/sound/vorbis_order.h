// Vorbis orders the channels of surround sound in its own way, and libsndfile passes them as they are.
#pragma once
#include "audio/sound.h"

#include <string.h>

enum { VORBIS_MOST_PLACED = 8 };

// Moves each sample between Vorbis's place and WAV's.
static inline void vorbis_order_move(Sound *sound, bool to_vorbis) {
    static const int wav_places[][VORBIS_MOST_PLACED] = {[3] = {0, 2, 1},
                                                         [5] = {0, 2, 1, 3, 4},
                                                         [6] = {0, 2, 1, 4, 5, 3},
                                                         [7] = {0, 2, 1, 5, 6, 4, 3},
                                                         [8] = {0, 2, 1, 6, 7, 4, 5, 3}};
    int channels = sound->channels;
    if (channels > VORBIS_MOST_PLACED || wav_places[channels][1] == 0)
        return;
    for (size_t n = 0; n < sound_length(sound); n++) {
        float *samples = sound_samples(sound) + n * (size_t)channels, was[VORBIS_MOST_PLACED];
        memcpy(was, samples, (size_t)channels * sizeof(float));
        for (int c = 0; c < channels; c++)
            samples[to_vorbis ? c : wav_places[channels][c]] = was[to_vorbis ? wav_places[channels][c] : c];
    }
}
