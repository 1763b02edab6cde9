// Takes the sound of a pipe or a FIFO into an inbox as it arrives.
#pragma once
#include "app/live/inbox.h"
#include "app/live/live_thread.h"

// Whatever it is sent as: the output's sound has begun before that is known.
enum { SOUND_INTAKE_RATE = 48000, SOUND_INTAKE_CHANNELS = 2 };

// Set the first three in a zeroed one.
typedef struct {
    const char *path;
    Inbox *inbox;
    bool ends_run; // else silence follows it
    LiveThread thread;
} SoundIntake;

bool sound_intake_start(SoundIntake *intake, Error *error);
void sound_intake_end(SoundIntake *intake);
