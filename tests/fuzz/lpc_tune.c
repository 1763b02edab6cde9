#include "fuzz.h"

#include "codec/midi/read.h"
#include "fx/lpcsay/song/melody_midi.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    MidiSong song;
    Melody melody = {0};
    if (midi_read(&song, data, size, &error))
        melody_from_song(&song, 0, &melody, &error);
    free(melody.notes);
    free(song.notes);
    return 0;
}
