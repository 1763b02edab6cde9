// One shot of an edit as a clip: its piece of the file, at the output's rate and size, with its look and transitions.
#pragma once
#include "app/edit/edit.h"
#include "app/picture_run.h"

// What all the shots of an edit share.
typedef struct {
    const Edit *edit;
    const PictureRun *run; // opened
    const int *frames;     // see edit_frames
    Size size;
    Ratio rate;
    double clip_sound; // its level
} EditRender;

typedef struct OpenShot OpenShot;

// Opens its file.
OpenShot *shot_open(const EditRender *render, int index, Error *error);

// Without its transitions. It runs on through a dissolve into the next shot, and has the file's sound.
Clip *shot_plain_clip(const OpenShot *self);

// `before` is the shot before, which only a mosh needs.
Request *shot_request(OpenShot *self, OpenShot *before, int frame, FrameNeeds needs, Error *error);

// Whether it has had a request, and so no longer needs the shot before for a mosh.
bool shot_is_dressed(const OpenShot *self);

// Counts the requests that use it, from any thread. It must not be closed while there are any.
atomic_int *shot_users(OpenShot *self);

// It may be NULL.
void shot_close(OpenShot *self);

// Refuses a look or effects that cannot be used, without opening the file.
bool shot_check(const EditRender *render, int index, Error *error);

// How many frames the dissolve into a shot takes; 0 if it has none.
int shot_dissolve_frames(const EditRender *render, int index);
