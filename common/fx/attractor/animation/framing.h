// The framing of an animation. One framing holds every frame, unless the attractor changes so much that it would
// leave some tiny: then it glides.
#pragma once
#include "fx/attractor/draw/picture.h"

enum { FRAMING_MOST_PLACES = 200 };

typedef struct {
    Framing whole;
    int count, places; // the frames, and the evenly spaced places among them at which the framing is kept
    bool glides;
    Span spans[2][FRAMING_MOST_PLACES]; // x and y at each place
} FramingPlan;

// Gives the portrait and the system of one frame, and the system that it dissolves into, or NULL.
typedef void FrameDescriber(const void *context, int frame, AttractorPicture *picture, System *system,
                            const System **other);

// If the system `changes`, every frame is looked at, since any may reach further than its neighbours.
bool framing_plan(FramingPlan *framings, int count, bool changes, FrameDescriber *describe, const void *context,
                  Error *error);
Framing framing_at(const FramingPlan *framings, int frame);
