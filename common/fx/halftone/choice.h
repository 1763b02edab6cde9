// Chooses the risograph inks that print a picture best.
#pragma once
#include "fx/halftone/inks.h"
#include "image/frame.h"

// Fills set->count inks.
void ink_set_choose(InkSet *set, const Frame *frame, Color paper);

// False for a picture of nearly one colour, such as the start of a fade.
bool ink_set_can_be_judged(const Frame *frame);
