// The sound track along the edge of a VHS tape: one narrow channel with hiss, wow, flutter and saturation.
#pragma once
#include "audio/parts/bender.h"
#include "fx/ntscify/params.h"

// `position` is that of the first sample in the input.
Bender *tape_sound_start(const Television *television, int rate, int channels, int64_t position, uint64_t seed,
                         Error *error);

PartValues tape_sound_values(const Television *television);
