// What the parts work on: a short run of samples, in place. Blocks are always this long, however the sound arrives, so
// the result does not depend on that. A part's delay is a whole number of them.
#pragma once
#include "audio/delay.h"
#include "audio/parts/parts.h"
#include "base/error.h"
#include "base/random.h"

enum { BLOCK_LENGTH = 64, BLOCK_MAX_CHANNELS = 32 };

typedef struct {
    int rate, channels;
    int64_t position; // of its first sample, by the input's own clock
    uint64_t seed;
    PartValues was, now; // at its start and at its end
    float samples[BLOCK_MAX_CHANNELS][BLOCK_LENGTH];
} Block;

// A value that moves in a straight line across a block.
typedef struct {
    float start, step;
} Glide;

static inline Glide glide_between(double from, double to) {
    return (Glide){(float)from, (float)((to - from) / BLOCK_LENGTH)};
}

static inline float glide_at(Glide glide, int i) {
    return glide.start + glide.step * (float)i;
}

static inline Glide block_glide(const Block *block, Part part) {
    return glide_between(block->was.of[part], block->now.of[part]);
}

static inline double block_seconds(const Block *block) {
    return (double)BLOCK_LENGTH / block->rate;
}

static inline double block_time(const Block *block) {
    return (double)block->position / block->rate;
}

// The share of the way that something with this time constant goes in a block.
static inline double block_share(const Block *block, double seconds) {
    return block_seconds(block) / (seconds + block_seconds(block));
}

// In samples, rounded up to whole blocks.
static inline int block_delay(const Block *block, double seconds) {
    return BLOCK_LENGTH * (int)ceil(seconds / block_seconds(block));
}

// A part's own dice for this block.
static inline Random block_random(const Block *block, Part part) {
    return random_stream(block->seed + part * RANDOM_GOLDEN, (uint64_t)block->position);
}

// Whether something that happens so many times a second happens now.
static inline bool block_chance(const Block *block, Random *random, double per_second) {
    return random_unit(random) < per_second * block_seconds(block);
}

float block_peak(const Block *block);
void block_mean(const Block *block, float mean[restrict BLOCK_LENGTH]);
void block_amplify(Block *block, Glide gain);

// Moves on a measure of the sound's recent peaks, which rises at once, falls slowly and is never 0. It starts as 0.
Glide block_follow_peak(const Block *block, float *peak);

// A delay line for each channel. delay_bank_close takes a zeroed one too.
typedef struct {
    DelayLine lines[BLOCK_MAX_CHANNELS];
} DelayBank;

bool delay_bank_open(DelayBank *bank, int channels, int length, Error *error);
void delay_bank_close(DelayBank *bank);
