// The chain of a live run: given each frame as it comes, and replaced when its files are saved.
#pragma once
#include "app/live/reload.h"
#include "app/pushed/pushed_chain.h"
#include "media/timeline.h"

// Set the first in a zeroed one, and begin its reloader.
typedef struct {
    PictureRun *first;
    Reloader reloader;
    PictureRun *reloaded; // or NULL, while the first one's chain plays
    PushedChain pushed;
    Ratio rate;
    int input_count; // 0 if the input does not end, or does not say when
} LiveChain;

// Refuses a chain that follows OSC or MIDI, if the run has no such input.
bool live_chain_check_controls(const Chain *chain, const MediaOptions *options, Error *error);

// Once the input is open, and before another thread reads it.
bool live_chain_begin(LiveChain *live, const Timeline *timeline, Subject subject, Error *error);
void live_chain_free(LiveChain *live);

// Treats the sound that has arrived, which may be none, and replaces the frame with its result.
bool live_chain_run(LiveChain *live, Frame *frame, Sound *sound, Error *error);
