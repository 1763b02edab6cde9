// From sound, or from flite's description of it, to frames.
#pragma once
#include "audio/speech_chip/chip.h"
#include "fx/lpcsay/encode/voice_track.h"

// Fills an empty `speech`, whose chip is set, from mono sound at the chip's rate, which it frees. Frame n is heard from
// the sound's sample 200 n. Level, DC and steady noise make no difference, and a voice too high for the chip is
// lowered. The frames are whole (see speech.h). Once packed they take at most `bit_rate` bits a second, if repeats can
// do that.
bool encoder_analyse(Sound *sound, double bit_rate, Speech *speech, Error *error);

// The same from a track. With `trim`, the faint frames at both ends become silent.
bool encoder_fit_track(const VoiceTrack *track, double bit_rate, bool trim, Speech *speech, Error *error);
