// Measuring, retuning and stretching whole frames (see speech.h).
#pragma once
#include "audio/speech_chip/chip.h"

// Both voiced, both unvoiced or both silent.
bool frames_are_alike(const LpcFrame *a, const LpcFrame *b);

double frames_vowel_power(const Chip *chip, const LpcFrame *frame);

// The first frame after n that has the mark, or `count`.
int frames_next_mark(const LpcFrame *frames, int count, int n, int mark);

// Gives a voiced frame the nearest pitch, at the same loudness.
void frames_retune(const Chip *chip, LpcFrame *frame, double hertz);

// Appends `count` frames, stretched to `length`, and at `hertz` unless that is 0.
bool frames_stretch(const LpcFrame *frames, int count, int length, double hertz, Speech *out, Error *error);
