// The sound of a chain that is given it a block at a time: what the followers hear, and what the stages make of it.
#pragma once
#include "audio/follower.h"
#include "engine/chain_clip.h"

// It starts zeroed.
typedef struct {
    int delay; // samples by which what is treated comes out late

    bool is_heard;
    Follower follower;
    double phase, last_sample; // of the followers' rate, between the samples that are given
    Music loudest;             // since the last frame
    bool has_loudest;
    Rhythm rhythm; // by the strong hits so far, since nothing can be read ahead
    bool has_new_beat;

    SoundFormat format;
    int64_t position;      // of the next sample that is given
    int64_t next_out;      // and of the next that the stages give
    Clip *source, *result; // NULL until they are needed, and if no stage changes sound
    Sound treated;
} PushedSound;

// Replaces the samples with as many of the result, which begins with `delay` samples of silence. `seconds` is the
// length that sweeps run over, or 0.
bool pushed_sound_treat(PushedSound *pushed, Chain *chain, double seconds, Sound *sound, Error *error);

// What the sound has done since this was last called.
Music pushed_sound_take_music(PushedSound *pushed);

// Stops the stages, which start afresh with the next block. The followers go on.
void pushed_sound_release(PushedSound *pushed);

// For a zeroed one, whose chain takes the place of another's: the sound goes on from where that has come.
void pushed_sound_go_on(PushedSound *pushed, const PushedSound *before);
