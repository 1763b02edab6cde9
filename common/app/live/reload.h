// Opens a live run's chain again when a file that it was made from is saved: a look, a script, a palette.
#pragma once
#include "app/picture_run.h"

// It starts zeroed.
typedef struct {
    Buffer paths;          // each ended by a zero byte
    uint64_t loaded, seen; // what the files were like when the chain was made, and at the last look
    double next_look;      // by the clock
} Reloader;

// Takes over the list. If something in it cannot be read twice, such as a pipe, nothing is watched.
void reloader_begin(Reloader *reloader, Buffer *paths);
void reloader_free(Reloader *reloader);

// Whether a file has changed, and has then been left alone for a moment. It seldom looks, so call it for every frame.
bool reloader_is_due(Reloader *reloader);

// A new run from the command line of `first`, with its chain open.
PictureRun *reloader_open(Reloader *reloader, const PictureRun *first, Error *error);
