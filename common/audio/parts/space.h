// Parts that put the sound in a place: echo and reverberation.
#pragma once
#include "audio/parts/block.h"
#include "audio/reverb.h"

typedef struct {
    DelayBank past; // the caller's to close
    float dulled[BLOCK_MAX_CHANNELS];
} Echo;

// Both open a zeroed state.
bool echo_open(Echo *echo, const Block *block, Error *error);
bool room_open(Reverb *room, const Block *block, Error *error);

void echo_run(Echo *echo, Block *block);
void room_run(Reverb *room, Block *block);

// How long the two ring on.
double space_tail_seconds(const PartValues *values);
