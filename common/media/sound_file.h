// A file whose sound replaces a clip's own, as --audio asks, or several that are mixed.
#pragma once
#include "audio/beats/find.h"
#include "media/track_cursor.h"

enum { SOUND_FILE_MAX_PARTS = 32 };

typedef struct {
    const TrackReader *calls;
    SoundTrack *tracks[SOUND_FILE_MAX_PARTS]; // never read themselves, so that any thread may open them again
    const char *labels[SOUND_FILE_MAX_PARTS];
    int count;
    const char *label; // of the longest
    double start;      // seconds that are left out; for the owner to set
    double seconds;    // of the rest
} SoundFile;

// Adds a file to one that began zeroed; call sound_file_close whatever the result. The error names the cause alone.
bool sound_file_open(SoundFile *file, const char *path, bool is_lenient, Error *error);
void sound_file_close(SoundFile *file);

// The input's frames with the file's sound, from `offset` on. The file outlives the clip.
Clip *sound_file_clip(Clip *input, const SoundFile *file, Ticks offset, Error *error);

// Those of the whole file, whatever its start. Free beats->items whatever the result.
bool sound_file_find_beats(const SoundFile *file, BeatHints hints, Beats *beats, Error *error);

// A clip of one blank frame, whose sound is a file's, again and again. The error names the file.
Clip *sound_file_loop_clip(const char *path, bool is_lenient, Error *error);

// Its reader for the output, once that has been opened; NULL for a mix.
TrackCursor *sound_file_clip_track(Clip *clip);
