// Runs the stages over one sequence of frames: in parallel unless the plan is sequential, and out in order.
#pragma once
#include "media/destination.h"

typedef struct {
    TextList paths;   // a filter's input
    int item;         // a generator's
    int first_number; // in the whole run, of its frame 0; on return, of the frame after its last
} Sequence;

bool sequence_run(const ImageRun *run, Sequence *sequence, Destination *destination, Error *error);
