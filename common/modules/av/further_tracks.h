// What goes from a video to its output besides the picture and the first sound: other sounds, subtitles with their
// fonts, and chapters.
#pragma once
#include "modules/av/demuxer.h"
#include "modules/av/muxer.h"

// A zeroed one writes nothing.
typedef struct {
    CarriedTracks carried;
    Demuxer *file;
    struct FurtherTrack *tracks;
    int count;
} FurtherTracks;

// Adds the streams that options->carried asks for. Call further_tracks_close whatever the result.
bool further_tracks_open(FurtherTracks *further, Muxer *muxer, const Format *format, const WriteOptions *options,
                         Error *error);
void further_tracks_close(FurtherTracks *further);

// Writes what begins before a time of the output. `is_last` says that the input's picture ends there.
bool further_tracks_write(FurtherTracks *further, Muxer *muxer, double until, bool is_last, Error *error);
bool further_tracks_end(FurtherTracks *further, Muxer *muxer, Error *error);
