// What the options of lpcsay fill, and what its takes share.
#pragma once
#include "effect/sound_generator.h"
#include "fx/lpcsay/chip/voice_changes.h"
#include "fx/lpcsay/text/phrases.h"

typedef enum { FROM_TEXT, FROM_PHONEMES, FROM_AUDIO, FROM_HEX, FROM_BIN, FROM_FRAMES } SpeechSource;
typedef enum { TO_HEX, TO_C, TO_BIN, TO_FRAMES } SpeechFormat;

typedef struct {
    SpeechSource from;
    int chip, bit_rate, track;
    Asset input;
    const char *sing, *name;
    bool spell, each_line, print_words;
    VoiceChanges changes;
} LpcsayParams;

typedef struct {
    Phrases phrases;
    Melody melody;
    VoiceChanges changes; // with the melody and its tempo
} LpcsayShared;

static inline bool lpcsay_reads_words(const LpcsayParams *params) {
    return params->from == FROM_TEXT || params->from == FROM_PHONEMES;
}

static inline bool lpcsay_reads_streams(const LpcsayParams *params) {
    return !lpcsay_reads_words(params) && params->from != FROM_AUDIO;
}
