// Faces from frame to frame: each is kept for a while after it was last seen, and does not tremble.
#pragma once
#include "image/subject/faces.h"

typedef struct {
    Face shown, seen;
    float votes;
    double unseen_seconds, since_look;
    bool is_main;
} FaceTrack;

// A zeroed one has no faces.
typedef struct {
    int count;
    FaceTrack items[SUBJECT_MAX_FACES];
} FaceTracks;

// Searches a whole small frame with no alpha for faces that are not known yet. `at_once` shows them with no fading in.
bool face_tracks_search(FaceTracks *tracks, const Frame *small, bool at_once, Error *error);

// Looks for each known face near where it was, `seconds` ago.
bool face_tracks_follow(FaceTracks *tracks, const Frame *frame, double seconds, Error *error);

// Chooses the main face, and gives the focus on it. False if there is none.
bool face_tracks_focus(FaceTracks *tracks, Size size, Focus *focus);
