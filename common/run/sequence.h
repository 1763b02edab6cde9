// Runs a tool over one sequence of frames: in parallel where the effect has no memory, and out in order.
#pragma once
#include "run/destination.h"

typedef struct {
    char *const *paths; // a filter's input
    int path_count;
    int item;         // a generator's
    int first_number; // in the whole run, of its frame 0; on return, of the frame after its last
} Sequence;

bool sequence_run(const ImageRun *run, Sequence *sequence, Destination *destination, Error *error);
