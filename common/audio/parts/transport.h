// Parts that bend time: pitch, a skipping disc, wow and flutter. Each opens a zeroed state, whose `past` is then the
// caller's to close.
#pragma once
#include "audio/parts/block.h"

// A head reads the past at another speed. When it has strayed too far it is spliced to a place that matches.
typedef struct {
    DelayBank past;
    int delay;
    double lag, old_lag; // samples
    int splice_left;     // samples until the old place has faded out
} PitchShift;

bool pitch_shift_open(PitchShift *shift, const Block *block, Error *error);
void pitch_shift_run(PitchShift *shift, Block *block);

// It plays a piece again and again, and then goes on where the sound has come to, so it adds no delay.
typedef struct {
    DelayBank past;
    int piece, played, length; // samples; it is stuck while played < length
    double due;                // skips that are owed, of which one is played once it is whole
} Stutter;

bool stutter_open(Stutter *stutter, const Block *block, Error *error);
void stutter_run(Stutter *stutter, Block *block);

typedef struct {
    DelayBank past;
    int delay;
    double turns, lag; // of the wow; samples
} Wow;

bool wow_open(Wow *wow, const Block *block, Error *error);
void wow_run(Wow *wow, Block *block);
