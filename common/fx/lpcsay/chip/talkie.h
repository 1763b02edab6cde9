// The Talkie library 1.4.0 on an Arduino Uno. It reads the TMS5220's frames and plays them in its own way: a frame's
// values hold for all its samples, an unvoiced frame keeps K5 to K10, and the 8-bit output wraps round.
#pragma once
#include "audio/speech_chip/chip.h"

enum {
    TALKIE_SCALE = 4, // from its lattice's +-511 to the chips' +-2047
    // A word in a sentence starts with the pitch counter and the noise that the word before left, so its peaks vary.
    // A sample past this counts as an overflow, which leaves room for that.
    TALKIE_SAFE_PEAK = 440,
};

// Moves the noise register, and returns 1 or -1.
int talkie_next_noise(unsigned *bits);

// As chip_play; every frame has 200 samples.
int talkie_play(const Chip *chip, ChipState *state, const LpcFrame *frame, int8_t samples[FRAME_SAMPLES]);

// Gives a whole frame (see speech.h) that is not voiced the K5 to K10 of the frame before, which may be NULL.
void talkie_inherit(const LpcFrame *before, LpcFrame *frame);
