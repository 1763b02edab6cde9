// The tempo of a song as it goes, from how its onsets repeat.
#pragma once
#include "base/error.h"

// `onsets` has `count` points at ENVELOPE_RATE. Fills the beat's period at each, in points, and says how clearly they
// repeat: about 0.1 for speech or noise, and 0.3 to 1 for music.
bool tempo_follow(const float *onsets, int count, float *periods, double *clarity, Error *error);
