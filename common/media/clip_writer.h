// Writes a clip's frames, and its sound, to a destination.
#pragma once
#include "media/timeline.h"

typedef struct {
    const Timeline *timeline; // that the clip was made from
    SweepClock clock;         // of the settings that fill the destination's options
    int clip_count;           // how many such clips the destination gets, one after another
} WriteRules;

// *frame_number is that of its frame 0 in the whole output, and becomes that of the frame after its last.
bool clip_write(Clip *clip, const WriteRules *rules, Destination *destination, int *frame_number, Error *error);
