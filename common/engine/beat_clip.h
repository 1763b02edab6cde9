// A clip whose frames say where they are among the beats.
#pragma once
#include "audio/beats/find.h"
#include "engine/clip.h"

typedef struct {
    const Beats *song; // if they are known already; they outlive the clip
    double song_start; // the time in the song at which the clip begins
    BeatHints hints;   // else, for finding them
    bool may_assume;   // a usual tempo, where there is no sound to go by
} BeatSource;

// With no song it first hears all of its input's sound, or if it cannot, goes by the hints alone.
Clip *beat_clip(Clip *input, const BeatSource *source, Error *error);

// Finds the beats of the first `length` of a clip's sound, which has been opened for followers.
bool beat_clip_hear(Clip *clip, Ticks length, BeatHints hints, Beats *beats, Error *error);
