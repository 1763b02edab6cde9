// The sound track along the edge of a VHS tape: one narrow channel with hiss, wow, flutter and saturation.
#pragma once
#include "audio/delay.h"
#include "audio/filter.h"
#include "audio/sound.h"
#include "fx/ntscify/params.h"

enum { TAPE_SOUND_CHANNELS = 8, TAPE_SOUND_HISTORY = 4096 };

typedef struct {
    DelayLine delay;
    float history[TAPE_SOUND_HISTORY]; // its samples
    MovingFilter filters[3];           // one high-pass and two low-passes
} TapeChannel;

// What carries over from piece to piece. It points into itself, so it must not be moved.
typedef struct {
    int64_t position;            // samples since the input began
    double amount, unsteadiness; // these glide to their settings, so that a change makes no click
    TapeChannel channels[TAPE_SOUND_CHANNELS];
} TapeSound;

// Readies a zeroed tape, `position` samples into the input.
void tape_sound_start(TapeSound *tape, const Television *television, int64_t position);

// Changes the last `length` samples of `piece` in place.
void tape_sound_treat(TapeSound *tape, Sound *piece, size_t length, const Television *television, uint64_t seed);
