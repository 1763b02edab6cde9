// The TMS5220 as a vocoder: each 25 ms of the sound becomes a frame by linear prediction, and the chip speaks it.
#pragma once
#include "audio/parts/tone.h"
#include "audio/speech_chip/chip.h"

enum { VOCODER_RING = 2048 };

// Rings hold samples at the chip's rate, by their number.
typedef struct {
    DelayBank past; // the caller's to close
    int delay;
    Block scratch;
    FilterChain before, after;
    ChipState chip;
    int64_t position, heard, spoken; // samples so far: at the sound's rate; in `input`; in `output`
    float last, loudest;
    int period; // of the last frame; 0 if it was unvoiced
    float input[VOCODER_RING], output[VOCODER_RING];
} Vocoder;

// Opens a zeroed one.
bool vocoder_open(Vocoder *vocoder, const Block *block, Error *error);
void vocoder_run(Vocoder *vocoder, Block *block);
