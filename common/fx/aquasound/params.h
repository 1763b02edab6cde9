// What the options of aquasound-render fill.
#pragma once
#include "base/option.h"
#include "fx/aquasound/breed.h"
#include "fx/aquasound/staging.h"

enum { MAX_PATCH_BYTES = 64 << 20 };

typedef struct {
    int preset, kind, count, emotion;
    bool list_presets, random;
    Input combine;
    BreedMode combine_mode;
    double mix, mutate, intensity, water;
    TextList set;
    Staging staging;
    const char *name;
} AquasoundParams;
