// The last parts: a bed of other sound, which may duck, and fades at the two ends.
#pragma once
#include "audio/parts/block.h"
#include "audio/sound.h"

typedef struct {
    // Appends the bed's next samples. NULL if there is no bed.
    bool (*read_bed)(void *context, size_t length, Sound *bed, Error *error);
    void *context;
    bool ducks;
    double fade_in, fade_out; // seconds
    double start, end;        // the output's time at the first sample, and where the fade out ends
} MixRules;

// Set its rules in a zeroed one. `bed` is the caller's to free.
typedef struct {
    MixRules rules;
    Sound bed;
    int64_t blocks;
    float peak;
    double held_seconds, duck; // that the bed stays down for; how far down it is, 0..1
} Mixer;

// For each block of the output, in order.
bool mixer_run(Mixer *mixer, Block *block, Error *error);
