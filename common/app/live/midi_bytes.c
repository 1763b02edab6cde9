#include "app/live/midi_bytes.h"

enum { FIRST_STATUS = 0x80, NOTE_ON = 0x90, CONTROL_CHANGE = 0xb0, FIRST_REAL_TIME = 0xf8, CHANNEL_BITS = 0x0f };

static int kind_of(uint8_t status) {
    return status & ~CHANNEL_BITS;
}

// A note with no velocity is one that ends.
static void take_message(const MidiBytes *wire, Controls *controls, uint8_t second, double seconds) {
    if (kind_of(wire->status) == CONTROL_CHANGE)
        controls->changes[wire->first_data] = (float)second / 127;
    else if (second > 0)
        controls_strike_note(controls, (MidiNote){seconds, wire->status & CHANNEL_BITS, wire->first_data, second});
}

void midi_bytes_read(MidiBytes *wire, Controls *controls, const uint8_t *bytes, size_t size, double seconds) {
    for (const uint8_t *byte = bytes; byte < bytes + size; byte++) {
        if (*byte >= FIRST_REAL_TIME)
            continue;
        if (*byte >= FIRST_STATUS) {
            *wire = (MidiBytes){kind_of(*byte) == NOTE_ON || kind_of(*byte) == CONTROL_CHANGE ? *byte : 0};
        } else if (wire->status && !wire->has_first) {
            wire->first_data = *byte;
            wire->has_first = true;
        } else if (wire->status) {
            take_message(wire, controls, *byte, seconds);
            wire->has_first = false;
        }
    }
}
