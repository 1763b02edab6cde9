// --live: frames are made one at a time, each from the newest that has arrived, and leave at once.
#pragma once
#include "app/picture_run.h"
#include "media/timeline.h"

typedef struct LiveRun LiveRun;

// For any run, live or not: refuses options of --live that have no use in it.
bool live_run_check(const PictureRun *run, Error *error);

// Whether --audio is to be heard as it arrives, and so is not opened as a file.
bool live_run_hears_pipe(const PictureRun *run);

// Begins to listen. It takes over the list of the files that the chain was made from.
LiveRun *live_run_open(PictureRun *run, Buffer *opened_files, Error *error);

// In place of the run's `apply`, once. The clip must be read a frame at a time, in order. It ends with the input, or at
// SIGINT or SIGTERM.
Clip *live_run_clip(LiveRun *live, Timeline *timeline, Subject subject, Error *error);

// Says how many frames were dropped. Returns whether all is well, as it is when the reader of the output has gone.
bool live_run_close(LiveRun *live, bool ok, Error *error);
