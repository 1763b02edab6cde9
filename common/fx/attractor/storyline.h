// One attractor over the frames of a sequence: which system each frame shows, and how it is framed.
#pragma once
#include "fx/attractor/film.h"
#include "fx/attractor/pace.h"
#include "fx/attractor/subjects.h"
#include "image/image_effect.h"

typedef struct {
    System system;
    System *path;        // one for each frame, if the system changes; released with free()
    Dissolve *dissolves; // the same, in a morph
    Film film;
} Storyline;

// Fills job->state, which is a Storyline. job->shared is the run's Subjects.
bool storyline_plan(const FrameJob *job, Error *error);

// The portrait, without its ramp, and the system of any frame.
void storyline_frame(const FrameJob *job, int frame, Portrait *portrait, System *system);

static inline bool storyline_sweeps_system(const EffectHost *host) {
    return OPTION_SWEPT(host->options, AttractorParams, params);
}
