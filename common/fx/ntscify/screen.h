// The picture tube: glow, curve, scanlines and mask. The mask repeats after a whole number of pixels, and a scanline's
// light holds no detail finer than the pixels, so neither shows moire.
#pragma once
#include "fx/ntscify/params.h"

// Lines fewer pixels apart than this beat against the pixels, unless they are exactly 2 apart.
#define SCREEN_LEAST_PITCH 2.2

// Whether each line of the signal gets a scanline of its own on a screen of this height.
bool screen_draws_lines(const Screen *screen, int lines, int height);

// Works in place. The frame has one row for each line if screen_draws_lines, and else is `height` high already.
bool screen_apply(Frame *frame, const Screen *screen, int lines, int height, Error *error);
