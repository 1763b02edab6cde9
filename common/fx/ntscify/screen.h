// The picture tube: glow, curve, scanlines and mask. Patterns repeat after a whole number of pixels, and are pure
// cosines where the curve bends them, so no output size shows moire.
#pragma once
#include "fx/ntscify/params.h"

// `pitch` is the distance between scanlines in pixels, 2 or more.
bool screen_apply(Frame *frame, const Screen *screen, int pitch, Error *error);
