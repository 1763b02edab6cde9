// Many attractors at once: a list of their codes, or a contact sheet.
#pragma once
#include "fx/attractor/subjects.h"

// Prints the lines as they are found.
bool listing_print(const Subjects *subjects, const AttractorParams *params, const EffectHost *host, Error *error);

bool listing_draw(const Subjects *subjects, const AttractorParams *params, uint64_t seed, Frame *out, Error *error);
