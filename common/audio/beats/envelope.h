// A song as the few curves that its beats are found from.
#pragma once
#include "audio/fft.h"
#include "audio/filter.h"
#include "audio/sound.h"

enum { ENVELOPE_SOUND_RATE = 32000, ENVELOPE_RATE = 100, ENVELOPE_BANDS = 40 };
enum { CHORD_RATE = 10, PITCH_CLASSES = 12 };

// Point n is of the time n / ENVELOPE_RATE.
typedef struct {
    float onset; // the rise of the log spectrum, over all bands
    float bass;  // the rise of the amplitude under 100 Hz
    float snare; // the same from 1.5 to 6 kHz
    float power;
} EnvelopePoint;

// Point n is of the time n / CHORD_RATE.
typedef struct {
    float upper[PITCH_CLASSES], bass[PITCH_CLASSES];
} ChordPoint;

typedef struct {
    EnvelopePoint *points;
    int count;
    ChordPoint *chords;
    int chord_count;
} Envelope;

typedef struct EnvelopeMaker EnvelopeMaker;

EnvelopeMaker *envelope_begin(Error *error);

// Takes the next mono samples, at ENVELOPE_SOUND_RATE.
bool envelope_add(EnvelopeMaker *maker, const float *samples, size_t count, Error *error);

// Frees the maker, which may be NULL. If `ok`, fills a zeroed envelope first.
bool envelope_finish(EnvelopeMaker *maker, bool ok, Envelope *envelope, Error *error);

void envelope_free(Envelope *envelope);
