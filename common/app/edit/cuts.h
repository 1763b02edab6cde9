// Where the cuts fall, and how each is made.
#pragma once
#include "app/edit/edit.h"
#include "audio/beats/beats.h"

typedef enum { STYLE_CALM, STYLE_PUNCHY, STYLE_WILD } CutStyle;

// The time that one shot fills.
typedef struct {
    double start, end; // seconds of the output
    float intensity;
    Transition transition;
} Slot;

typedef struct {
    Slot *items;
    int count;
} Slots;

typedef struct {
    const Beats *beats; // or NULL for shots that last `each`
    double song_start;
    double seconds, each;
    int every; // beats to a shot; 0 to go by the song
    CutStyle style;
    Transition transition;
    uint64_t seed;
} CutRules;

// Fills empty slots. Free `items` whatever the result.
bool cuts_place(Slots *slots, const CutRules *rules, Error *error);
