// What the user decides.
#pragma once
#include "fx/jpgglitch/schedule.h"
#include "param/option.h"

typedef struct {
    Schedule schedule;
    ChoiceSet zones;
    int mode, block_scale;
    TextList pokes;
    Size sheet;
    bool map, raw;
} GlitchParams;

// The pokes, parsed once for the run.
typedef struct {
    Poke *items;
    int count;
} PokeList;
