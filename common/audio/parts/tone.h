// Parts that colour the sound: band limits, a horn, drive, ring modulation and the stereo width. Zeroed states are
// ready.
#pragma once
#include "audio/filter.h"
#include "audio/parts/block.h"

enum { MOST_SECTIONS = MOST_POLES / 2, CHANNELS_AT_ONCE = 4 };

// A sample of each of several channels.
typedef float ChannelLanes __attribute__((vector_size(CHANNELS_AT_ONCE * sizeof(float))));

// Second-order state-variable filters in a row, which stay stable while their corners move.
typedef struct {
    int count;
    double hertz; // that it was last tuned to
    struct {
        float a1, a2, a3;
        float in, band, low; // how much of each makes the output
    } sections[MOST_SECTIONS];
    ChannelLanes states[BLOCK_MAX_CHANNELS / CHANNELS_AT_ONCE][MOST_SECTIONS][2];
} FilterChain;

// A Butterworth filter. A low-pass does nothing if the sound can hold nothing above its corner.
void tone_filter(FilterChain *chain, Block *block, FilterPass pass, double hertz, int poles);

// The same by the block's values.
void tone_high_pass(FilterChain *chain, Block *block);
void tone_low_pass(FilterChain *chain, Block *block);

void tone_horn(FilterChain *chain, Block *block);

// Weights the sound roughly as BS.1770 does, and returns its energy. The block is unchanged.
double tone_weighted_energy(FilterChain *chain, const Block *block);

// It goes by the sound's own recent peak, so a quiet recording is driven as hard as a loud one; or, if `peak`
// is NULL, by full scale.
void tone_drive(float *peak, Block *block);

void tone_ring(double *phase, Block *block);

// Only stereo is narrowed, lest the dialogue of surround sound be lost in the mean.
void tone_narrow(Block *block);
