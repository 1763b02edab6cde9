// The synthesizer's work on samples, a block at a time. Controls have a value at each tick, both ends of the block
// included, and move in straight lines between. Frequencies are in turns a sample, and phases in turns.
#pragma once
#include "base/cpu.h"

enum {
    TICK_SAMPLES = 32,
    BLOCK_TICKS = 32,
    GRAIN_BLOCK_LENGTH = TICK_SAMPLES * BLOCK_TICKS,
    BLOCK_KNOTS = BLOCK_TICKS + 1
};

// gain x sin(pi u / length)^power x sin(2 pi (phase + freq u)), for u from 0 to length samples after the start.
typedef struct {
    double start, length; // the start counts from the block's, and falls between samples
    double freq, phase;
    float power, gain;
} Grain;

// Adds the part of a grain that lies in the block. `shift`, unless NULL, is added to the sine's phase.
KERNEL_DECLARE(void, grain_add, (float *out, const Grain *grain, const float *shift));

// An oscillator's phase at each sample. *phase moves on to the next block.
KERNEL_DECLARE(void, grain_phases, (float *out, const double *freq, double *phase));

// Replaces phases by their sines.
KERNEL_DECLARE(void, grain_sines, (float *phases));

// out += in x gain
KERNEL_DECLARE(void, grain_mix, (float *out, const float *in, const double *gain));

// Cuts the block into one sharp pulse for each turn of `phases`, as far as `depth` says.
KERNEL_DECLARE(void, grain_chop, (float *out, const float *phases, const double *depth));
