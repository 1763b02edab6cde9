// Plays a patch with a feeling: pitch, contour, length, level and roughness move, and the formants stay its own.
#pragma once
#include "fx/aquasound/patch/patch.h"

// NULL-terminated.
extern const char *const emotion_names[];

// `intensity` is 0 for no change, 1 for the usual, and at most 2.
bool emotion_apply(Patch *patch, int emotion, double intensity, Error *error);
