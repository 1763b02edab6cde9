// A tune as typed: "C4 E4 G4:2 R Bb3:0.5".
#pragma once
#include "base/error.h"

enum { MELODY_MAX_NOTES = 1024 };

typedef struct {
    double hertz, beats; // 0 Hz is a rest
} Note;

// At least one note is no rest.
typedef struct {
    int count;
    Note notes[MELODY_MAX_NOTES];
} Melody;

// The error is one of usage.
bool melody_parse(const char *text, Melody *melody, Error *error);
