// Improves frames by listening: each candidate is played through a model of the chip or of Talkie, from the state that
// the frames before leave, and its spectrum is compared with the input's. That hears what search.h cannot predict:
// rounding, ringing, where each pitch pulse falls, and overflow.
#pragma once
#include "fx/lpcsay/encode/search.h"

// `frames` are as search_frames leaves them. Frames that share their K indices still do afterwards.
// Pitches stay, so each piece knows where its pulses fall before the pieces before it are done.
bool listen_refine(const SearchInput *input, LpcFrame *frames, int count, Error *error);
