// Letters with their outline and shadow, as an RGBA picture to lay over frames.
// Both are grown from the letters' alpha, so colour emoji get them too, and every join is round.
#pragma once
#include "fx/lolcaption/trim.h"
#include "image/typeset.h"

// The letters are in the middle of the sticker.
bool sticker_make(Frame *sticker, const Typeset *typeset, Stroke stroke, Trim trim, Error *error);
