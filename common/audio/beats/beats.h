// A song's beats, its bars, and how intense it is at each. The method is Ellis's (2007), with a tempo that may change.
#pragma once
#include "audio/beats/envelope.h"
#include "audio/music.h"

typedef struct {
    double time;     // seconds
    int place;       // in its bar, from 1
    int bar_length;  // in beats
    int bar;         // counted from 0
    float intensity; // 0..1, against the rest of the song
} Beat;

typedef struct {
    Beat *items; // in order, from the song's start to its end
    int count;
    bool is_even; // the sound has no beat, so these are an even grid
} Beats;

// What the user knows; each is NAN if it is to be found.
typedef struct {
    double bpm;
    double offset; // with `bpm`, the time of a bar's first beat; else seconds to add to each beat
} BeatHints;

// Fills a zeroed Beats with two at least. Free `items` whatever the result.
bool beats_find(Beats *beats, const Envelope *envelope, BeatHints hints, Error *error);

// The last beat at or before a time, or -1.
int beats_index_at(const Beats *beats, double seconds);

// A beat that comes within `early` seconds after the time counts as at it. Beats go on beyond the song's ends.
Rhythm beats_rhythm_at(const Beats *beats, double seconds, double early);

// Any beat's time, as if they went on at the pace of the nearest ones.
double beats_time_of(const Beats *beats, int index);
