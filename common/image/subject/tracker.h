// Finding the subject, as a camera operator would: still while it is still, smoothly after it when it moves, and at
// once after a cut. Only earlier frames count, so a pipe gives what a file does.
#pragma once
#include "image/subject/face_tracks.h"
#include "image/subject/interest.h"

// A zeroed one is ready.
typedef struct {
    CutWatch cuts;
    FaceTracks faces;
    Interest interest;
    Glance searched;        // the frame that was last searched as a whole
    double since_search;    // seconds
    Focus liveliest;        // by `interest`
    Focus goal, eased, now; // each follows the one before it
    bool is_moving;
    bool may_be_photo; // for the owner to set before the first frame
} SubjectTracker;

// Gives the subject of the next frame, which comes `seconds` after the last.
bool subject_tracker_see(SubjectTracker *tracker, const Frame *frame, double seconds, PictureSubject *subject,
                         Error *error);
