// Which outputs a run makes, and from what: one of all its inputs or items, or in a batch one of each.
#pragma once
#include "app/picture_run.h"

bool picture_outputs_make(PictureRun *run, Error *error);

// The one output of a run whose `apply` brings the pictures. It is given blank frames, with the sound of --audio.
bool picture_outputs_make_from_nothing(PictureRun *run, Error *error);

// Whether a file that is found in a folder is a picture or a video, or is named like one.
bool picture_outputs_is_picture(const char *path);
