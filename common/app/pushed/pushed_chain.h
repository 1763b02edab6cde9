// A chain that is given its frames and its sound as they come, and answers each at once. The library and --live are
// made of this.
#pragma once
#include "app/pushed/pushed_sound.h"

// Set the first four in a zeroed one. The chain is open, and outlives it.
typedef struct {
    Chain *chain;
    int count;      // of the frames that sweeps run over; 0 if unknown
    double seconds; // that those last
    Subject subject;

    PushedSound sound;
    Clip *source, *result; // NULL until a frame comes, and after a restart
    FrameInfo last;        // as it was given
    int rendered;          // since the restart
    bool is_playing;       // the last frame followed another
} PushedChain;

// Refuses stages that do not give one picture for each.
bool pushed_chain_check(const Chain *chain, Error *error);

// Replaces a frame, which has no pixels for a generator, with its result. The info's index is the frame's number, below
// any `count`, and may skip. If it does not rise, or the size changes, the stages forget what came before.
bool pushed_chain_render(PushedChain *pushed, Frame *frame, Error *error);

// Treats the next samples in place; see pushed_sound_treat. The next frame's followers have heard them.
bool pushed_chain_treat(PushedChain *pushed, Sound *sound, Error *error);

// As chain_set. While frames or sound are flowing, only the first change of a number or a colour makes the stages
// forget: from then on it moves as a sweep does.
bool pushed_chain_set(PushedChain *pushed, int stage, const char *option, const char *value, Error *error);

// The length of the text of a setting's value, as it was given to that.
size_t pushed_chain_value_length(const char *text);

// Makes the stages forget the frames so far.
void pushed_chain_restart(PushedChain *pushed);

// Frees what it holds, after which the chain may be changed or closed. It can be used again.
void pushed_chain_release(PushedChain *pushed);
