// A whole picture of one system, and the figures that describe it.
#pragma once
#include "base/buffer.h"
#include "fx/attractor/develop.h"

typedef struct {
    Viewpoint viewpoint;
    Finish finish;
    Size size;
    double points; // NAN for a number that suits the size
    bool is_brief; // one of many pictures, so the default is fewer points
    const Ramp *ramp;
    TallyProgress *progress;
} Portrait;

// The ramp for when none is chosen: each system has its own.
Ramp portrait_own_ramp(const Portrait *portrait, const System *system);

// Reverses a ramp that runs from dark to light where dense parts should be dark.
void portrait_suit_ground(const Portrait *portrait, Ramp *ramp);

// A survey long enough for this picture, which the caller frees. NULL, with the orbit's fate, unless it is chaotic.
Survey *portrait_survey(const Portrait *portrait, const System *system, Error *error);

// With no `framing`, the attractor fills the picture.
bool portrait_draw(const Portrait *portrait, const System *system, const Framing *framing, Frame *out, Error *error);

// Appends a line of JSON.
bool portrait_describe(const System *system, Buffer *text, Error *error);
