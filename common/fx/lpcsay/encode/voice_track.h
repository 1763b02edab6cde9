// Speech as flite's voice describes it before it makes any sound: a pitch and a mel-cepstrum at each moment. Encoding
// from this spares making the sound and analysing it again.
#pragma once
#include "base/error.h"
#include "fx/lpcsay/encode/spectrum.h"

enum { CEPSTRUM_SIZE = 25 };

typedef struct {
    float hertz; // 0 if unvoiced
    float cepstrum[CEPSTRUM_SIZE];
    bool is_pause;
} VoiceMoment;

// Two moments for each frame: a quarter and three quarters of the way through it. Release `moments` with free().
typedef struct {
    VoiceMoment *moments;
    int count;
} VoiceTrack;

// The moment's power spectrum up to 4 kHz, with its formants sharpened as flite's vocoder does.
void voice_track_spectrum(const VoiceMoment *moment, Spectrum *spectrum);
