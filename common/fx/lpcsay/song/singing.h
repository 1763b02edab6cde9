// Fits an utterance's syllables to a melody.
#pragma once
#include "audio/speech_chip/chip.h"
#include "fx/lpcsay/song/melody.h"

typedef struct {
    const Melody *melody;
    double pitch_factor, frames_a_beat;
} Song;

// Appends whole, marked frames as sung. Each vowel starts on its note's beat and takes up its length.
bool singing_append(const Song *song, const LpcFrame *frames, int count, Speech *out, Error *error);

// How many beats that many syllables take.
double singing_beats(const Melody *melody, double syllables);
