// Dry calls added together, as a middle and a side: the left channel is their sum, and the right their difference.
#pragma once
#include "audio/sound.h"

// Set both rates and one channel each. The side stays empty until a call is placed off centre.
typedef struct {
    Sound middle, side;
} Mix;

// Makes a mono sound at least this long, with silence.
bool mix_lengthen(Sound *sound, size_t length, Error *error);

// Adds a mono call from sample `start`; what comes before 0 is lost. `pan` runs from -1, left, to 1.
bool mix_add(Mix *mix, const Sound *call, int64_t start, double gain, double pan, Error *error);

void mix_free(Mix *mix);
