// Brings a sound to an integrated loudness (ITU-R BS.1770, by libebur128), with its true peak under -1 dB.
#pragma once
#include "audio/sound.h"

// A sound shorter than the 400 ms window is measured as if silence filled the rest. Peaks that would pass the ceiling
// are held down by a limiter; where that is not enough, the cause is CAUSE_LOUDNESS and the sound is unchanged.
bool loudness_set(Sound *sound, double lufs, Error *error);
