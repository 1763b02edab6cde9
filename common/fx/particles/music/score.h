// A MIDI song as the strikes of each frame.
#pragma once
#include "audio/song.h"
#include "effect/effect.h"
#include "fx/particles/animation.h"

typedef struct {
    const MidiSong *song; // NULL without music
    int lowest, highest;  // of its pitches
    int channel_count;
    int channel_places[16]; // from 1, in the order in which the channels begin; 0 for a silent one
} Score;

Score particles_score_make(const MidiSong *song);

// How long an animation must be for every note to have a frame.
double particles_score_seconds(const Score *score);

// Plays notes that have just been struck on a keyboard or on pads.
bool particles_score_play_live(const MidiNote *notes, int count, const FrameJob *job, ParticleAnimation *animation,
                               Error *error);

// Plays the notes from *next_note that begin before the job's frame ends.
bool particles_score_play(const Score *score, const FrameJob *job, int *next_note, ParticleAnimation *animation,
                          Error *error);
