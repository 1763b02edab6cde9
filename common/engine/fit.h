// A clip whose frames all have one size: that of the first whose picture is asked for. Others are scaled into it and
// centred, on black or, if they have alpha, on nothing.
#pragma once
#include "engine/clip.h"

Clip *fit_clip(Clip *input, Error *error);

// The same for one frame, in place.
bool fit_into(Frame *frame, Size size, Error *error);
