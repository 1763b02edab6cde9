// The controls of a photo editor.
#pragma once
#include "image/frame.h"

typedef struct {
    double exposure;             // stops
    double warmth;               // -1..1
    double contrast, saturation; // 1 changes nothing
    double hue;                  // degrees
} Grade;

// Works in place, in the order of the fields, and keeps alpha.
bool grade_apply(const Grade *grade, Frame *frame, Error *error);
