#include "fuzz.h"

#include "app/live/midi_bytes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Controls arriving, frame;
    midi_bytes_read(&(MidiBytes){0}, &arriving, data, size, 0);
    controls_take(&frame, &arriving, 0.1);
    return 0;
}
