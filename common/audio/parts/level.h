// Parts that move the level: make-up gain, a radio's fading, dropouts and a limiter. Zeroed states are ready.
#pragma once
#include "audio/parts/tone.h"

enum { MAKEUP_MOST_BLOCKS = 1024, FADING_HISTORY = 1024 };

// Gives back the loudness that the parts between its two steps took, or takes what they added.
typedef struct {
    FilterChain dry_weighting, wet_weighting;
    double dry_energies[MAKEUP_MOST_BLOCKS]; // a ring of those that have not come out yet
    int64_t blocks;
    double dry, wet, given;         // energies of the last seconds: of the input, and before and after the gain
    double full_log_gain, log_gain; // for all of the loss, and for the share that is asked for
} Makeup;

void makeup_hear_input(Makeup *makeup, const Block *block);

// `delay` is that of the parts between.
void makeup_run(Makeup *makeup, Block *block, int delay);

// A station's ground wave and sky wave drift in and out of step, so notches sweep through the sound as it fades.
typedef struct {
    float history[BLOCK_MAX_CHANNELS][FADING_HISTORY];
    int at;
} Fading;

void fading_run(Fading *fading, Block *block);

// The tape lifts off the head, and the treble goes first.
typedef struct {
    double seconds_left, target, depth;
    float dulled[BLOCK_MAX_CHANNELS];
} Dropouts;

void dropouts_run(Dropouts *dropouts, Block *block);

// It looks one block ahead, which is its delay.
typedef struct {
    float held[BLOCK_MAX_CHANNELS][BLOCK_LENGTH];
    double cut, held_cut; // shares that are taken off: now, and for the held block's peak
} Limiter;

#define LIMITER_CEILING 0.891f // -1 dB, which leaves room for a lossy encoder's overshoot

void limiter_run(Limiter *limiter, Block *block);
