// An open sound file, by libsndfile or else by libav, read a block at a time. Errors name the cause alone.
#pragma once
#include "codec/sound_track.h"

#include <sndfile.h>

typedef struct {
    int fd; // the caller's; -1 for a pipe
    SNDFILE *file;
    SF_INFO info;
    const TrackReader *reader;
    SoundTrack *track;
    Sound block;
    int64_t length;   // samples so far
    int64_t promised; // by a pipe's header; 0 if it does not say
    bool is_damaged;
    int blocks_a_second; // at least, for little delay; 0 if that does not matter
} Recording;

// From the start of a regular file. Call recording_close whatever the result.
bool recording_open(Recording *recording, int fd, bool lenient, Error *error);
void recording_close(Recording *recording);

// Leaves the block empty at the end.
bool recording_read_block(Recording *recording, Error *error);

// After that: refuses a file that was empty, or that was damaged or cut short.
bool recording_check_end(const Recording *recording, bool lenient, Error *error);
