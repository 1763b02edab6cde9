// Chooses energies and K indices by analysis through synthesis, in the spectrum.
//
// A frame's values arrive near its end, and the chip then glides to the next frame's, or holds them if the kind of
// sound changes. That stretch of 200 samples is the frame's span. The search predicts the chip's harmonics at two
// moments of each span, with the real chirp, glide and tables, and walks the indices downhill on the error in loudness.
#pragma once
#include "fx/lpcsay/chip.h"
#include "fx/lpcsay/spectrum.h"

typedef struct {
    const Chip *chip;
    const float *samples; // on the lattice's scale; frame n's span starts at n * FRAME_SAMPLES; readable 128 beyond
    const float *periods; // of the input in each half span, for the voiced frames
    Spectrum noise;       // to be taken out of the input
    double bits_a_frame;  // the most that the stream may average
} SearchInput;

// The frames come with their pitch, and silent or not; the last is silent. They leave with all their K indices, and
// the ones that are worth a repeat have those of the frame before.
bool search_frames(const SearchInput *input, LpcFrame *frames, int count, Error *error);
