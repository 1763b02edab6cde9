// Speaks a script (see script.h) with flite's rms voice, and encodes it. Any thread may call these.
#pragma once
#include "audio/speech_chip/chip.h"

typedef struct {
    const char *script;
    bool is_phonemes;
    bool is_joined;  // it is a part of a vocabulary, to be played straight after and before others
    double bit_rate; // the most; NAN for the default
} TalkerRequest;

// Fills an empty `speech` with whole frames that carry the marks of their phonemes, syllables and vowels.
bool talker_say(const TalkerRequest *request, Speech *speech, Error *error);

typedef struct {
    double seconds, syllables;
} TalkerLength;

// How long the script is, judged from a sample of its lines. That takes about a second, however long it is.
bool talker_estimate(const TalkerRequest *request, TalkerLength *length, Error *error);

// Appends the words that a script of text will be spoken as, with spaces between them.
bool talker_list_words(const char *script, Buffer *words, Error *error);
