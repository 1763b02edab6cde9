// The sound that goes with frames: a video's own, or any file that libav reads. The av module implements this.
// Times are seconds from the start of the file. Errors name the cause alone.
#pragma once
#include "audio/sound.h"
#include "codec/reader.h"

typedef struct SoundTrack SoundTrack;

typedef struct {
    int rate, channels;
    const char *codec; // libav's name for it
} TrackFormat;

// The sound of one frame on its way out, as samples or as it was coded. A zeroed one is empty.
typedef struct {
    Sound samples;
    Buffer packets;
    const SoundTrack *coded_from; // whose packets they are; NULL if the sound is samples, or there is none
} SoundPiece;

typedef struct {
    // Takes the rest of a source. It is an error if that has no sound.
    SoundTrack *(*open)(Source *source, bool lenient, Error *error);
    // A video's sound, once its first frame has been read and before its second is. *track is NULL if it has none.
    bool (*open_beside)(ImageStream *stream, SoundTrack **track, Error *error);
    // Another reader of what `open` took.
    SoundTrack *(*open_again)(const SoundTrack *track, Error *error);
    void (*close)(SoundTrack *track);

    TrackFormat (*describe)(const SoundTrack *track);
    // Only for what `open` took.
    bool (*measure)(const SoundTrack *track, double *seconds, Error *error);

    // Whether a container, by libav's name, will take its packets as they are.
    bool (*fits)(SoundTrack *track, const char *container);

    // A track is read in one of two ways. The first gives samples, from a time that is set once.
    void (*start_at)(SoundTrack *track, double seconds);
    // Appends `length` samples at the sound's rate and channels. Gaps are silence; it appends fewer only at the end.
    bool (*read)(SoundTrack *track, Sound *sound, size_t length, Error *error);
    // The second appends the packets that begin before a time.
    bool (*copy)(SoundTrack *track, double until, SoundPiece *piece, Error *error);
} TrackReader;

// Loads the module.
const TrackReader *sound_track_reader(Error *error);
