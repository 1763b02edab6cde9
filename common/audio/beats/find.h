// Finding a song's beats. The method is Ellis's (2007), with a tempo that may change.
#pragma once
#include "audio/beats/beats.h"
#include "audio/beats/envelope.h"

// What the user knows; each is NAN if it is to be found.
typedef struct {
    double bpm;
    double offset; // with `bpm`, the time of a bar's first beat; else seconds to add to each beat
} BeatHints;

// Fills a zeroed Beats with two at least. Free `items` whatever the result.
bool beats_find(Beats *beats, const Envelope *envelope, BeatHints hints, Error *error);
