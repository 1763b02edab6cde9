// Speaks a script (see script.h) with flite's rms voice, and encodes it. Any thread may call this.
#pragma once
#include "fx/lpcsay/chip.h"

// Fills an empty `speech` with whole frames that carry the marks of their phonemes and syllables.
bool talker_say(const char *script, bool is_phonemes, double bit_rate, Speech *speech, Error *error);
