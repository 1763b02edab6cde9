// Chooses energies and K indices by analysis through synthesis, in the spectrum.
//
// A frame's values arrive near its end, and the chip then glides to the next frame's, or holds them if the kind of
// sound changes. That stretch of 200 samples is the frame's span. The search predicts the chip's harmonics at two
// moments of each span, with the real chirp, glide and tables, and walks the indices downhill on the error in loudness.
// Talkie has no glide, so there a span is the frame itself.
#pragma once
#include "audio/speech_chip/chip.h"
#include "fx/lpcsay/encode/spectrum.h"

enum { PIECE_FRAMES = 120 }; // one thread's share at a time

#define NOISE_KEPT 0.1f // the least share of a band's power that taking out noise leaves
#define QUIET_POWER 100.0f
#define USUAL_POWER 1e4f

typedef struct {
    const Chip *chip;
    bool is_recording;
    const void *source;
    void (*spectra)(const void *source, int span, Spectrum out[2]); // at its two moments, on the lattice's scale
    const float *periods; // of the input in each half span, for the voiced frames
    Spectrum noise;       // to be taken out of the input
    double bits_a_frame;  // the most that the stream may average
} SearchInput;

// The frames come with their pitch, and silent or not; the last is silent. They leave with all their K indices, and
// the ones that are worth a repeat have those of the frame before.
bool search_frames(const SearchInput *input, LpcFrame *frames, int count, Error *error);
