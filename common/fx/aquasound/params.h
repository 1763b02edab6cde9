// What the options of aquasound-render fill.
#pragma once
#include "fx/aquasound/patch/combine.h"
#include "fx/aquasound/scene/placement.h"
#include "param/option.h"

enum { MAX_PATCH_BYTES = 64 << 20 };

typedef struct {
    int preset, kind, count, emotion;
    bool list_presets, random;
    Asset combine;
    CombineMode combine_mode;
    double mix, mutate, intensity, water;
    TextList set;
    SoundPlacement placement;
    const char *name;
} AquasoundParams;
