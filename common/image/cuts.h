// Finds where the shots of a clip begin: where one file follows another, and where the picture jumps.
#pragma once
#include "image/subject/glance.h"

// What is known of a clip's cuts before it is played.
typedef enum { CUTS_UNKNOWN, CUTS_NONE, CUTS_SOME } CutOutlook;

// Whether two frames in a row come from different files. Files of one picture each are taken for one film.
bool cuts_between_files(const FrameInfo *before, const FrameInfo *after);

// A zeroed one is ready.
typedef struct {
    CutWatch watch;
    FrameInfo last;
    bool follows_black; // the frame before the latest was all but black, or there was none
} CutFinder;

// Takes the clip's frames in order, and says whether a cut comes before this one. None comes before the first.
bool cut_finder_see(CutFinder *finder, const Frame *frame, const FrameInfo *info);
