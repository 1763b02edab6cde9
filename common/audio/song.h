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
    bool is_voice;    // its track has lyrics, or a name such as "Melody" or "Vocal"
    int track;        // from 0
    double length;    // seconds; to the end of the song if it is never released
} MidiNote;

typedef struct MidiSong {
    MidiNote *notes; // note-ons, in order of time; released with free()
    int count;
    double seconds;      // to the end of the longest track
    double beat_seconds; // at the first note
    int track_count;
} MidiSong;

// General MIDI's acoustic and electric snares.
static inline bool midi_is_snare(MidiNote note) {
    return note.channel == MIDI_DRUM_CHANNEL && (note.pitch == 38 || note.pitch == 40);
}
