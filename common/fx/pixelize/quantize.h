// Finds the few colours that stand for a picture best.
#pragma once
#include "image/color/palette.h"
#include "image/frame.h"

// Gives at most `most` colours, and at least one. A picture that has no more than that keeps its own.
bool quantize_find_palette(Palette *palette, const Frame *picture, int most, Error *error);
