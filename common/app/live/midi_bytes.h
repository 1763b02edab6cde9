// MIDI 1.0 as it comes down a wire: with running status, and real-time bytes anywhere.
#pragma once
#include "param/controls.h"

#include <stddef.h>

// It starts zeroed.
typedef struct {
    uint8_t status; // 0 while data is passed over
    uint8_t first_data;
    bool has_first;
} MidiBytes;

// Takes control changes and notes, which are struck at `seconds`, and passes over the rest.
void midi_bytes_read(MidiBytes *wire, Controls *controls, const uint8_t *bytes, size_t size, double seconds);
