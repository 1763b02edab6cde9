// The notes of a Standard MIDI file, format 0 or 1, with their times in seconds.
#pragma once
#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MIDI_MAX_BYTES = 4 << 20, MIDI_DRUM_CHANNEL = 9 };

typedef struct {
    double seconds;
    uint8_t channel;  // 0..15
    uint8_t pitch;    // 0..127
    uint8_t velocity; // 1..127
} MidiNote;

typedef struct {
    MidiNote *notes; // note-ons, in order of time; released with free()
    int count;
    double seconds; // to the end of the longest track
} MidiSong;

// The error names the cause alone.
bool midi_read(MidiSong *song, const uint8_t *bytes, size_t size, Error *error);

// General MIDI's acoustic and electric snares.
static inline bool midi_is_snare(MidiNote note) {
    return note.channel == MIDI_DRUM_CHANNEL && (note.pitch == 38 || note.pitch == 40);
}
