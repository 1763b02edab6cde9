// The tune of a MIDI file.
#pragma once
#include "audio/song.h"
#include "fx/lpcsay/song/melody.h"

// Takes the top line of one part: a channel of `track`, which counts from 1, or of any track if that is 0. The part is
// the one most like a voice. The melody starts at its first note, and its beats are those of the song's first tempo.
bool melody_from_song(const MidiSong *song, int track, Melody *melody, Error *error);
