#include "fuzz.h"

#include "codec/midi/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    MidiSong song;
    Error error;
    midi_read(&song, data, size, &error);
    free(song.notes);
    return 0;
}
