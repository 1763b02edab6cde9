// The picture that decides runs and order. In video it lags behind the input wherever that changes by no more than
// noise, so that a still part is sorted in the same way in every frame.
#pragma once
#include "image/cuts.h"

// A zeroed one is ready.
typedef struct {
    Frame picture;
    CutFinder cuts;
    double band[2];  // the levels of lightness between which sorting suits the picture
    bool is_gliding; // towards a band that has moved away
} Guide;

// Takes the clip's frames in order.
bool guide_follow(Guide *guide, const Frame *frame, const FrameInfo *info, Error *error);
void guide_free(Guide *guide);
