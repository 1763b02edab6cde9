// Plays frames on whichever chip they are for.
#pragma once
#include "audio/speech_chip/chip.h"

// chip_play or talkie_play.
int playback_frame(const Chip *chip, ChipState *state, const LpcFrame *frame, int8_t samples[FRAME_SAMPLES]);

// Appends the speaker's output to a mono sound, and sets its rate.
bool playback_speech(const Speech *speech, Sound *sound, Error *error);
