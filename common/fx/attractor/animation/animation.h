// One attractor over the frames of a sequence: which system each frame shows, and how it is framed.
#pragma once
#include "effect/effect.h"
#include "fx/attractor/animation/framing.h"
#include "fx/attractor/animation/morph.h"
#include "fx/attractor/subjects.h"

typedef struct {
    System system;
    System *path;        // one for each frame, if the system changes; released with free()
    Dissolve *dissolves; // the same, in a morph
    FramingPlan framings;
} AttractorAnimation;

// Fills job->state, which is a Storyline. job->shared is the run's Subjects.
bool animation_plan(const FrameJob *job, Error *error);

// The portrait, without its ramp, and the system of any frame.
void animation_frame(const FrameJob *job, int frame, AttractorPicture *picture, System *system);

static inline bool animation_sweeps_system(const EffectHost *host) {
    return OPTION_SWEPT(host->options, AttractorParams, params);
}
