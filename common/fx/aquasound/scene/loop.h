// Seamless loops. A loop is played in a line and runs past its end; folding lays what is over on its start.
#pragma once
#include "fx/aquasound/patch/patch.h"
#include "fx/aquasound/scene/mix.h"

// Fills `length` samples of a mix with a patch: one held call if it is a drone, else as many calls as fit best.
bool loop_play(const Patch *patch, size_t length, Mix *mix, Error *error);

// Folds the mix to `length` samples, and turns it round so that it starts where it is loud and steady.
bool loop_close(Mix *mix, size_t length, Error *error);
