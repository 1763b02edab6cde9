// Reads the notes of a Standard MIDI file, format 0 or 1.
#pragma once
#include "audio/song.h"
#include "base/error.h"

#include <stddef.h>

enum { MIDI_MAX_BYTES = 4 << 20 };

// Free song->notes whatever the result. The error names the cause alone.
bool midi_read(MidiSong *song, const uint8_t *bytes, size_t size, Error *error);
