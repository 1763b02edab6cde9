// A whole picture of one system, and the figures that describe it.
#pragma once
#include "base/buffer.h"
#include "fx/attractor/draw/density_image.h"

typedef enum { RENDER_LIGHT, RENDER_SOLID } RenderKind;

typedef struct {
    RenderKind render;
    double thickness; // of a solid's points, in scene units; NAN for what suits the system
    Viewpoint viewpoint;
    ToneOptions toning;
    Size size;
    double points; // NAN for a number that suits the size
    bool is_brief; // one of many pictures, so the default is fewer points
    const Ramp *ramp;
    TraceProgress *progress;
} AttractorPicture;

// The ramp for when none is chosen: each system has its own.
Ramp picture_own_ramp(const AttractorPicture *picture, const System *system);

// Reverses a ramp that runs from dark to light where dense parts should be dark.
void picture_suit_ground(const AttractorPicture *picture, Ramp *ramp);

// A survey long enough for this picture, which the caller frees. NULL, with the orbit's fate, unless it is chaotic.
OrbitAnalysis *picture_analysis(const AttractorPicture *picture, const System *system, Error *error);

// With no `framing`, the attractor fills the picture. An anaglyph has 8 bits only.
bool picture_draw(const AttractorPicture *picture, const System *system, const Framing *framing, OutputPixels pixels,
                  Error *error);

// Appends a line of JSON.
bool picture_describe(const System *system, Buffer *text, Error *error);
