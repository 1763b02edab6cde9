// The sound track along the edge of a VHS tape: one narrow channel with hiss, wow, flutter and saturation.
#pragma once
#include "audio/sound.h"
#include "fx/ntscify/params.h"

enum { TAPE_SOUND_CHANNELS = 8, TAPE_SOUND_HISTORY = 4096 };

typedef struct {
    float history[TAPE_SOUND_HISTORY]; // a ring of the latest samples
    double filters[3][2];              // the integrators of one high-pass and two low-passes
} TapeChannel;

// What carries over from piece to piece. A zeroed one is ready.
typedef struct {
    bool has_begun;
    int64_t position;            // samples since the input began
    double amount, unsteadiness; // these glide to their settings, so that a change makes no click
    TapeChannel channels[TAPE_SOUND_CHANNELS];
} TapeSound;

// Changes the next piece in place. The context's time is that of its start.
void tape_sound_treat(TapeSound *tape, Sound *piece, const Television *television, const SignalContext *context);
