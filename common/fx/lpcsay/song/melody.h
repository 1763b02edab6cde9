// A tune as typed: "C4 E4 G4:2 R Bb3:0.5".
#pragma once
#include "base/error.h"

enum { A4_HERTZ = 440 };

typedef struct {
    double hertz, beats; // 0 Hz is a rest
} Note;

// At least one note is no rest. Zeroed, it is empty; release `notes` with free().
typedef struct {
    int count;
    Note *notes;
} Melody;

bool melody_add(Melody *melody, Note note, Error *error);

// Whether the text names a MIDI file and is no list of notes.
bool melody_is_file(const char *text);

// The error is one of usage.
bool melody_parse(const char *text, Melody *melody, Error *error);
