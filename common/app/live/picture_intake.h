// Takes a clip's frames and their sound into an inbox, each when its time has come.
#pragma once
#include "app/live/inbox.h"
#include "app/live/live_thread.h"
#include "engine/clip.h"

// Set the first five in a zeroed one.
typedef struct {
    Clip *clip; // no other thread uses it
    Inbox *inbox;
    SoundFormat sound; // of the clip's reader for the output, if that is open
    double began;      // when the run did, by the clock
    bool renders;      // the clip is a chain's result, whose frames are made ahead of their time

    LiveThread thread;
    double origin;  // the clock at the clip's time 0
    int slow_reads; // in a row, up to the number that shows a pipe to keep its own time
    Ticks sound_end;
    Sound samples;
} PictureIntake;

bool picture_intake_start(PictureIntake *intake, Error *error);

// Also releases the clip.
void picture_intake_end(PictureIntake *intake);
