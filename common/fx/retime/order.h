// A clip's frames in another order: backwards, there and back, as a loop with no seam, and again and again.
#pragma once
#include "engine/stage.h"

typedef struct {
    bool reverses, boomerangs;
    Ticks fade;  // of the end into the start; 0 for none
    int repeats; // 1 at least
    WantedLength length;
    bool keeps_sound; // see SpeedRule
} OrderRule;

// It takes only as much of the input as a wanted length needs.
Clip *order_clip(Clip *input, const OrderRule *rule, Error *error);
