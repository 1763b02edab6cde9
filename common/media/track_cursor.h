// One reader of a file's sound, as a clip needs it: spans at any time.
#pragma once
#include "codec/sound_track.h"
#include "engine/clip.h"

// A zeroed one has no sound, and gives silence.
typedef struct {
    const TrackReader *calls;
    SoundTrack *track;
    const char *label; // of its file
    bool can_seek;
    bool has_begun;
    double start;  // seconds
    int64_t given; // samples since then
} TrackCursor;

// The rate and channels that its sound is best written with.
SoundFormat track_cursor_format(const TrackCursor *cursor);

// As clip_read_sound. Errors name the file.
bool track_cursor_read(TrackCursor *cursor, SoundSpan span, Sound *sound, Error *error);

// In place of reading: appends the packets that begin before a time, as they were coded.
bool track_cursor_copy(TrackCursor *cursor, double until, SoundPiece *piece, Error *error);

void track_cursor_close(TrackCursor *cursor);
