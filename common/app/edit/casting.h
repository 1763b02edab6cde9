// Choosing the footage for each shot.
#pragma once
#include "app/edit/cuts.h"
#include "app/edit/sources.h"

typedef struct {
    FootageOrder order; // the sources are sorted already
    Ratio rate;
    uint64_t seed;
    bool shows_each_once; // a slideshow: it ends when all have been shown, and a short clip makes a short shot
} CastingRules;

// Fills an empty edit. Its durations are whole frames, so each cut is on the frame nearest to its slot's start.
bool casting_fill(Edit *edit, Sources *sources, const Slots *slots, const CastingRules *rules, Error *error);
