// The sound track along the edge of a VHS tape: one narrow channel with hiss, wow, flutter and saturation.
#pragma once
#include "audio/sound.h"
#include "fx/ntscify/params.h"

enum { TAPE_SOUND_CHANNELS = 8, TAPE_SOUND_HISTORY = 4096 };

typedef struct {
    float history[TAPE_SOUND_HISTORY]; // a ring of the latest samples
    double filters[3][2];              // the integrators of one high-pass and two low-passes
} TapeChannel;

// What carries over from piece to piece.
typedef struct {
    int64_t position;            // samples since the input began
    double amount, unsteadiness; // these glide to their settings, so that a change makes no click
    TapeChannel channels[TAPE_SOUND_CHANNELS];
} TapeSound;

// Readies a zeroed tape, `position` samples into the input.
void tape_sound_start(TapeSound *tape, const Television *television, int64_t position);

// Changes the last `length` samples of `piece` in place.
void tape_sound_treat(TapeSound *tape, Sound *piece, size_t length, const Television *television, uint64_t seed);
