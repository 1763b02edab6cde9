// Colour ramps: evenly spaced colours joined by straight lines in Oklab, so that equal steps look equal.
#pragma once
#include "base/maths.h"
#include "image/color/color.h"

enum { RAMP_STEPS = 256 };

typedef struct Ramp {
    Color colors[RAMP_STEPS];
} Ramp;

// NULL-terminated. All but rainbow run from dark to light.
extern const char *const ramp_names[];

// `count` is at least 1.
void ramp_from_colors(Ramp *ramp, const Color *colors, int count);

// Reads a ramp's name, or one or more colours parted by commas. False if `text` is neither.
bool ramp_parse(Ramp *ramp, const char *text);

// `position` runs 0..1, and is clamped.
static inline Color ramp_at(const Ramp *ramp, float position) {
    return ramp->colors[(int)(clampf(position, 0, 1) * (RAMP_STEPS - 1) + 0.5f)];
}
