// A sound track's packets as they pass from its reader to the writer.
#pragma once
#include "codec/sound_track.h"
#include "modules/av/demuxer.h"

enum { SKIP_SAMPLES_BYTES = 10 };

// In SoundPiece.packets, each is followed by its bytes.
typedef struct {
    int64_t time, duration; // in the stream's time base, from the start of the file
    int size;
    bool has_skip;
    uint8_t skip[SKIP_SAMPLES_BYTES]; // how many samples at its ends are padding
} CopiedPacket;

const AVStream *track_stream(const SoundTrack *track);

// A reader of one stream of a file that seeks, by the calls of track_reader.
SoundTrack *track_open_stream(const Demuxer *file, int stream, Error *error);

extern const TrackReader track_reader;
