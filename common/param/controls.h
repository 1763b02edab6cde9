// What a performer's controllers have said, over OSC and MIDI. A live frame carries it; see FrameInfo.
#pragma once
#include "audio/song.h"

#include <stdatomic.h>

enum { CONTROLS_CHANGES = 128, CONTROLS_MOST_NOTES = 64, CONTROLS_MOST_ADDRESSES = 512, CONTROLS_ADDRESS_SIZE = 128 };

typedef struct {
    char address[CONTROLS_ADDRESS_SIZE];
    float value;
    uint64_t turn;           // of the message that set it
    atomic_bool is_followed; // so other addresses never take its place
} OscValue;

// It starts zeroed. Every value lies in 0..1.
typedef struct Controls {
    float changes[CONTROLS_CHANGES];     // MIDI's control changes, of any channel
    bool takes_notes;                    // there is a MIDI input
    MidiNote last_note;                  // its velocity is 0 until there is one
    float note;                          // that velocity, falling
    MidiNote notes[CONTROLS_MOST_NOTES]; // struck since the last frame
    int note_count;
    OscValue addresses[CONTROLS_MOST_ADDRESSES];
    int address_count;
    uint64_t turns;
} Controls;

// An address that is too long is passed over. Once the table is full, the one that was set longest ago gives way.
void controls_set_address(Controls *controls, const char *address, double value);

// 0 until it has been set. Any number of threads may read at once.
double controls_follow_address(Controls *controls, const char *address);

void controls_strike_note(Controls *controls, MidiNote note);

// Copies what is `arriving` for the frame that is made now, and forgets its notes. `seconds` is by the notes' clock.
void controls_take(Controls *frame, Controls *arriving, double seconds);
