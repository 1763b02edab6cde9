// The last steps of a sound, in place: its dynamics, its ends and its level.
#pragma once
#include "base/error.h"

#include <stddef.h>

typedef struct {
    float *samples;
    size_t length;
    int rate; // Hz
} Stretch;

// A slow gain that brings quiet parts up towards the loudest (amount up to 1) or pushes them down (to -1).
bool master_compress(Stretch stretch, double amount, Error *error);

// Takes out DC, brings both ends to zero, and puts the peak at `peak` dBFS. What is all but silent stays so.
void master_finish(Stretch stretch, double peak);
