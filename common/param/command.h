// A table of options with its presets and its check: what a tool or a stage takes.
#pragma once
#include "param/option.h"

// A named set of ordinary options, such as "noise=0.5 decoder=comb". A table ends with a row that has no name.
typedef struct {
    const char *name, *options;
} Preset;

typedef struct {
    const char *name;
    const char *summary;  // one line
    const char *example;  // a shell command that works in a folder holding photo.jpg; scripts/demo runs it
    const char *operands; // for the usage line; "[FILE]..." if NULL
    const Option *options;
    const char *main_options;   // the few that a panel shows first, parted by spaces; every stage has some
    size_t params_size;         // of the struct that the options fill
    const Preset *presets;      // adds --preset
    const char *initial_preset; // applied when no other is named
    const char *bare_preset;    // the same, but only if the user sets no option of the table besides its first
    const char *const *advice;  // what to add to an error whose cause is CAUSE_FIRST_OWN, and the next, and so on

    // Optional. Refuses parameters that do not go together. It is called for every key of every sweep, before any input
    // is read.
    bool (*check)(const void *params, const OptionStates *states, Error *error);
} Command;
