// A file whose sound replaces a clip's own, as --audio asks.
#pragma once
#include "audio/beats/find.h"
#include "media/track_cursor.h"

typedef struct {
    const TrackReader *calls;
    SoundTrack *track; // never read itself, so that any thread may open it again
    const char *label;
    double start;   // seconds that are left out; for the owner to set
    double seconds; // of the rest
} SoundFile;

// Fills a zeroed one; call sound_file_close whatever the result. The error names the cause alone.
bool sound_file_open(SoundFile *file, const char *path, bool is_lenient, Error *error);
void sound_file_close(SoundFile *file);

// The input's frames with the file's sound, from `offset` on. The file outlives the clip.
Clip *sound_file_clip(Clip *input, const SoundFile *file, Ticks offset, Error *error);

// Those of the whole file, whatever its start. Free beats->items whatever the result.
bool sound_file_find_beats(const SoundFile *file, BeatHints hints, Beats *beats, Error *error);

// Its reader for the output, once that has been opened.
TrackCursor *sound_file_clip_track(Clip *clip);
