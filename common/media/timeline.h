// The clip that a chain is given: a run's files joined, cut and paced as the options say, with the sound of --audio;
// or blank frames for a generator.
#pragma once
#include "engine/chain.h"
#include "media/destination.h"
#include "media/sound_file.h"

// The count of a live run's generator or photo, which goes on until it is stopped.
enum { TIMELINE_ENDLESS = INT_MAX - 1 };

// Whether the chain is given its frames as they come. Under --live, one that changes time is only played.
static inline bool timeline_is_live(const Chain *chain, const MediaOptions *options) {
    return options->live && !chain->changes_time && !chain->context.makes_own_frames;
}

// It points into itself, so it must not be moved.
typedef struct {
    Clip *clip;
    StreamInfo info;          // for the output
    double expected_count;    // about how many frames there are; 0 if nothing tells
    bool has_several;         // frames, for sure
    SoundFormat sound;        // that the output gets
    TrackCursor *coded_sound; // the reader of that sound, if it is one track from its start; else NULL
    double sound_end;         // seconds up to which sound that outlasts the picture is kept; 0 for none, or INFINITY
    double input_seconds;     // that its one file has left, by its own word; 0 if unknown
    double asked_seconds;     // by --duration or --audio, of frames that may run out before; else 0
    bool may_change_size;     // from frame to frame
    CarriedTracks carried;
    FileOptions file_options;
} Timeline;

// Reads the first frame, and so settles the destination's format. `paths` is empty for a generator, and `audio` may be
// NULL. Call timeline_close whatever the result.
bool timeline_open(Timeline *timeline, const Chain *chain, const SoundFile *audio, TextList paths,
                   Destination *destination, Error *error);
void timeline_close(Timeline *timeline);

// The rate that --fps stands for: 29.97 and its kin are television's 30000/1001.
Ratio timeline_rate_of(double fps);
