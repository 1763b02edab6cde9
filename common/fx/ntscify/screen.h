// The picture tube: glow, curve, scanlines and mask. The mask repeats after a whole number of pixels, and a scanline's
// light holds no detail finer than the pixels, so neither shows moire.
#pragma once
#include "fx/ntscify/params.h"

// Lines fewer pixels apart than this beat against the pixels, unless they are a whole number apart.
enum { SCREEN_FREE_PITCH = 4 };

// Whether this many lines can be drawn on a screen of this height with no beat.
bool screen_fits_lines(int lines, int height);

// Whether each line of the signal gets a scanline of its own on a screen of this height.
bool screen_draws_lines(const Screen *screen, int lines, int height);

// Works in place. The frame has one row for each line if screen_draws_lines, and else is `height` high already.
bool screen_apply(Frame *frame, const Screen *screen, int lines, int height, Error *error);
