// What the options of aquasound-render fill.
#pragma once
#include "base/option.h"
#include "fx/aquasound/breed.h"

enum { MAX_PATCH_BYTES = 64 << 20 };

typedef struct {
    int preset, count, emotion;
    bool list_presets, random;
    Input combine;
    BreedMode combine_mode;
    double mix, mutate, intensity, water;
    TextList set;
} AquasoundParams;
