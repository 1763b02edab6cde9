// All the parts in their order, as a stream. Sample n of the output goes with sample n of the input, so at first fewer
// come out than go in. The result does not depend on how the input is cut up.
#pragma once
#include "audio/parts/mixer.h"

typedef struct Bender Bender;

typedef struct {
    int rate, channels;
    int64_t position; // of the first sample, by the input's own clock
    uint64_t seed;
    PartValues values;
    PartSet parts;
    MixRules mix;
    bool drives_at_full_scale; // as a tape does, and not by the sound's own peaks
} BenderSetup;

Bender *bender_new(const BenderSetup *setup, Error *error);

// It may be NULL.
void bender_free(Bender *bender);

// Appends what is ready. The values glide to `target`, so a change makes no click.
bool bender_flow(Bender *bender, const PartValues *target, const Sound *in, Sound *out, Error *error);

// Appends what is still held, and the tail unless the sound fades out.
bool bender_drain(Bender *bender, Sound *out, Error *error);
