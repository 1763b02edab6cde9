// From the options and a seed to a skin, and to the whole matrix.
#pragma once
#include "fx/cmxskin/params.h"

bool skin_choice_is_random(const SkinParams *params, const OptionStates *states);

// Colours given by name replace those of a built-in or random skin.
Skin skin_choice_skin(const SkinParams *params, const OptionStates *states, uint64_t seed);

ColorMatrix skin_choice_matrix(const SkinParams *params, const OptionStates *states, uint64_t seed);

// What keeps white from clipping; zeros if highlights are to clip.
Shoulders skin_choice_shoulders(const SkinParams *params, const OptionStates *states, uint64_t seed);
