// Shows an effect's result through --opacity, --during and --matte.
#pragma once
#include "run/side_stream.h"
#include "run/stage_options.h"

// What one thread keeps. A zeroed one is ready.
typedef struct {
    SideFrame *picture; // this frame's, where the matte is a file
    Buffer matte;
    bool has_matte; // made from the following, and not from the input
    uint64_t picture_id;
    Size size;
    double feather;
} Mixer;

// Opens a sequence's stream of mattes, if the matte is a file. `stream` is zeroed.
void mixer_open_stream(SideStream *stream, const MixOptions *mix, ReadOptions options);

// Takes a frame's matte from that stream. Calls must come one at a time, in the order of the frames.
bool mixer_take_matte(Mixer *mixer, SideStream *stream, int index, double seconds, Error *error);

// `mix` has its sweeps at this frame.
bool mixer_apply(Mixer *mixer, const MixOptions *mix, double seconds, const Frame *input, Frame *effect, Error *error);

void mixer_free(Mixer *mixer);

// The file that the matte names, or NULL.
const char *mixer_file(const MixOptions *mix);
