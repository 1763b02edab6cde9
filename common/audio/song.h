// The notes of a piece of music, with their times in seconds.
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { MIDI_DRUM_CHANNEL = 9 };

typedef struct {
    double seconds;
    uint8_t channel;  // 0..15
    uint8_t pitch;    // 0..127
    uint8_t velocity; // 1..127
} MidiNote;

typedef struct MidiSong {
    MidiNote *notes; // note-ons, in order of time; released with free()
    int count;
    double seconds; // to the end of the longest track
} MidiSong;

// General MIDI's acoustic and electric snares.
static inline bool midi_is_snare(MidiNote note) {
    return note.channel == MIDI_DRUM_CHANNEL && (note.pitch == 38 || note.pitch == 40);
}
