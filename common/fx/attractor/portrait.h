// A whole picture of one system, and the figures that describe it.
#pragma once
#include "base/buffer.h"
#include "fx/attractor/develop.h"

typedef enum { RENDER_LIGHT, RENDER_SOLID } PortraitRender;

typedef struct {
    PortraitRender render;
    double thickness; // of a solid's points, in scene units; NAN for what suits the system
    Viewpoint viewpoint;
    Finish finish;
    Size size;
    double points; // NAN for a number that suits the size
    bool is_brief; // one of many pictures, so the default is fewer points
    const Ramp *ramp;
    TraceProgress *progress;
} Portrait;

// The ramp for when none is chosen: each system has its own.
Ramp portrait_own_ramp(const Portrait *portrait, const System *system);

// Reverses a ramp that runs from dark to light where dense parts should be dark.
void portrait_suit_ground(const Portrait *portrait, Ramp *ramp);

// A survey long enough for this picture, which the caller frees. NULL, with the orbit's fate, unless it is chaotic.
Survey *portrait_survey(const Portrait *portrait, const System *system, Error *error);

// With no `framing`, the attractor fills the picture. An anaglyph has 8 bits only.
bool portrait_draw(const Portrait *portrait, const System *system, const Framing *framing, Print print, Error *error);

// Appends a line of JSON.
bool portrait_describe(const System *system, Buffer *text, Error *error);
