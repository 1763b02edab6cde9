// One stream of subtitles on its way from a file to a muxer: copied, or set in the container's own kind of text.
#pragma once
#include "modules/av/demuxer.h"
#include "modules/av/muxer.h"

typedef struct {
    Demuxer *demuxer;
    Tap *tap;
    AVPacket *next;                    // read, and not yet due
    AVCodecContext *decoder, *encoder; // NULL when copying
    AVStream *stream;
    double start, end; // of the part that is kept, by the file's clock
} SubtitleTrack;

// Fills a zeroed track but for `start` and `end`. Call subtitle_track_close whatever the result.
bool subtitle_track_open(SubtitleTrack *track, const Demuxer *file, int stream, Muxer *muxer, const Format *format,
                         Error *error);
void subtitle_track_close(SubtitleTrack *track);

// Writes the cues that begin before a time of the output.
bool subtitle_track_write(SubtitleTrack *track, Muxer *muxer, double until, Error *error);
