// What a frame sounds like, as a spectrum, and the way back to the nearest frame.
// Power is a density whose mean over 0..4 kHz is the variance, on the lattice's scale of +-2047.
#pragma once
#include "audio/speech_chip/chip.h"

enum { MAX_HARMONICS = MAX_PERIOD / 2 + 1, NOISE_PERIOD = 48 };

// The source's power at energy 1, at each harmonic of a period from DC up. Period 0 is noise, which is taken at the
// harmonics of NOISE_PERIOD.
typedef struct {
    int period, count;
    float power[MAX_HARMONICS], cosine[MAX_HARMONICS];
} Excitation;

// For periods 0 and 15 to MAX_PERIOD. The result lasts for ever.
const Excitation *envelope_excitation(const Chip *chip, int period);

// The power gain of a frame's filter at the frequency with this cosine. The frame must be whole (see speech.h).
typedef struct {
    double a[ORDER + 1];
} AllPoleFilter;
AllPoleFilter envelope_filter(const Chip *chip, const LpcFrame *frame);
double envelope_gain(const AllPoleFilter *filter, double cosine);

// Sets the K indices that the frame carries to an all-pole fit of power gains at evenly spaced frequencies from DC up.
void envelope_fit(const Chip *chip, const float *gains, const float *cosines, int count, LpcFrame *frame);

// The variance of a frame's steady output, and the energy that comes nearest to one; never silence.
double envelope_power(const Chip *chip, const LpcFrame *frame);
void envelope_set_power(const Chip *chip, double power, LpcFrame *frame);

// The nearest voiced pitch index.
uint8_t envelope_pitch(const Chip *chip, double period);
