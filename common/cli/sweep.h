// An option's value over an animation: evenly spaced keys, written A..B..C. A plain value is a sweep of one key.
#pragma once
#include "cli/value.h"

enum { SWEEP_MAX_KEYS = 1000 };

typedef struct {
    int count;
    OptionValue *keys; // released with free()
} Sweep;

// Where a frame lies among the sweeps.
typedef struct {
    double position; // 0..1
    bool eases;      // slow into and out of each key
} SweepPoint;

// Free the keys whatever the result.
bool sweep_parse(Sweep *sweep, const Option *option, const char *text, Error *error);

// Whether it ends where it began.
bool sweep_is_loop(const Sweep *sweep, const Option *option);

// Writes the value at `point` to the option's field of `values`.
void sweep_apply(const Sweep *sweep, const Option *option, SweepPoint point, void *values);
