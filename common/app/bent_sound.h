// The outputs of a chain that has only sound effects, where they are sound files and not videos.
#pragma once
#include "app/batch/plan.h"
#include "app/picture_run.h"
#include "media/timeline.h"

// Whether the run's chain is such, and the input has no picture or the output is to have none. `output` may be NULL.
bool bent_sound_is_wanted(const PictureRun *run, const char *input, const char *output);

bool bent_sound_make(PictureRun *run, TextList inputs, const char *output, Error *error);

// For a batch: whether a file that looks like a video holds only sound; whether one is a sound file; and its output.
bool bent_sound_lacks_picture(const char *path);
bool bent_sound_recognise(const char *path);
void bent_sound_name(const PictureRun *run, const char *path, BatchName *name);

// Refuses such a chain where it goes to a picture's output that gets no sound.
bool bent_sound_check_video(const PictureRun *run, const Timeline *timeline, TextList inputs,
                            const Destination *destination, Error *error);
