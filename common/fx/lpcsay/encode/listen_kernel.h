// Plays eight versions of a few frames at once, and compares what comes out with what should.
#pragma once
#include "base/cpu.h"
#include "fx/lpcsay/encode/match_kernel.h"
#include "fx/lpcsay/encode/spectrum.h"

enum { TRIAL_MAX_FRAMES = 5, MEL_BANDS = 26, THIRD_OCTAVES = 15, BAND_MAX_BINS = 24 };

// A band's power is the weighted sum of `count` bins.
typedef struct {
    int first, count;
    float weight[BAND_MAX_BINS];
} Band;

// What should be heard at one moment. A mel band's loudness is the eighth root of its power; the first band is DC,
// where too little is no error. A third of an octave's amplitude is the square root of its power.
typedef struct {
    float loudness[MEL_BANDS], loudness_weight;
    float amplitude[THIRD_OCTAVES], amplitude_weight[THIRD_OCTAVES];
} BandTarget;

typedef struct {
    const Chip *chip;
    const Band *mel_bands, *third_octaves;          // the second may be NULL
    ChipState state;                                // before the first frame
    float past[FRAME_SAMPLES];                      // the output before it, on the lattice's scale
    int count;                                      // frames
    LpcFrame frames[TRIAL_MAX_FRAMES][CANDIDATES];  // the versions of a frame are of one kind, and no repeats
    int8_t noise[TRIAL_MAX_FRAMES * FRAME_SAMPLES]; // 1 or -1
    int first_centre;          // the sample at the first moment; there are two moments for each frame
    const BandTarget *targets; // for each moment
} Trial;

// Sets each version's cost: its weighted squared error, and much more if it overflows.
KERNEL_DECLARE_AVX512(void, listen_trial, (const Trial *trial, float *costs));
