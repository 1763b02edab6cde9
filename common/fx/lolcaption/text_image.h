// Letters with their outline and shadow, as an RGBA picture to lay over frames.
// Both are grown from the letters' alpha, so colour emoji get them too, and every join is round.
#pragma once
#include "fx/lolcaption/decoration.h"
#include "image/text/typeset.h"

// The letters are in the middle of the sticker.
bool text_image_make(Frame *text_image, const Typeset *typeset, Stroke stroke, TextDecoration decoration, Error *error);
