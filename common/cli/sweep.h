// An option's value over an animation: evenly spaced keys, written A..B..C. A plain value is a sweep of one key.
#pragma once
#include "cli/option.h"

enum { SWEEP_MAX_KEYS = 1000 };

typedef struct {
    int count;
    OptionValue *keys; // released with free()
} Sweep;

bool sweep_parse(Sweep *sweep, const Option *option, const char *text, Error *error);

// Whether it ends where it began.
bool sweep_is_loop(const Sweep *sweep, const Option *option);

// Writes the value at `position` (0..1) to the option's field of `values`. `smooth` eases into and out of each key.
void sweep_apply(const Sweep *sweep, const Option *option, double position, bool smooth, void *values);
