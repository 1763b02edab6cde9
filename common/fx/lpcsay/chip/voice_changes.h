// Changes to whole frames (see speech.h). Each frame keeps its loudness.
#pragma once
#include "audio/speech_chip/chip.h"
#include "fx/lpcsay/song/melody.h"

typedef enum { VOICE_NATURAL, VOICE_ROBOT, VOICE_PHONEME } Voice;

typedef struct {
    Voice voice;
    double pitch, formant_shift; // semitones
    double monotone;             // Hz, or NAN
    double speed;
    double tempo; // beats a minute
    bool whisper;
    const Melody *melody; // or NULL
} VoiceChanges;

bool voice_changes_any(const VoiceChanges *changes);

// How long speech of this length becomes.
double voice_changes_seconds(const VoiceChanges *changes, double seconds, double syllables);

// Frames that have no marks get them from their own levels and voicing.
bool voice_changes_apply(const VoiceChanges *changes, Speech *speech, Error *error);
