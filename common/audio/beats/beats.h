// A song's beats, its bars, and how intense it is at each.
#pragma once
#include "audio/music.h"

#include <stdbool.h>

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

// The last beat at or before a time, or -1.
int beats_index_at(const Beats *beats, double seconds);

// A beat that comes within `early` seconds after the time counts as at it. Beats go on beyond the song's ends.
Rhythm beats_rhythm_at(const Beats *beats, double seconds, double early);

// Any beat's time, as if they went on at the pace of the nearest ones.
double beats_time_of(const Beats *beats, int index);
