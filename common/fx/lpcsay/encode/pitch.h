// Pitch and voicing of speech at the chip's rate: peaks of the normalised autocorrelation, joined by the cheapest path.
#pragma once
#include "base/error.h"

enum { PITCH_HOP = 100, PITCH_REACH = 256 }; // samples

// Sets periods[i], in samples and 0 where unvoiced, for the moment i * PITCH_HOP. `samples` must reach PITCH_REACH
// beyond the first and last moments. `loud` is the variance of the speech's loud parts.
bool pitch_track(const float *samples, int count, double loud, float *periods, Error *error);
