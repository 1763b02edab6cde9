// A sequence's sound, frame by frame: what the output keeps of it, and what followers hear. Errors name the file.
#pragma once
#include "app/image_run.h"
#include "audio/follower.h"
#include "run/feed.h"

// One reader of the sound.
typedef struct {
    SoundTrack *track; // NULL if it is not needed, or this input has no sound
    bool has_begun;
    int64_t samples; // since the sequence began
} SoundCursor;

typedef struct {
    const ImageRun *run;
    const TrackReader *reader;
    const char *label;
    SoundCursor kept, heard;
    bool keeps, copies, hears;
    bool is_whole;      // the input is not cut, so sound that outlasts its picture is kept too
    int rate, channels; // of the kept samples
    double offset;      // the sound's time at the sequence's 0
    Follower follower;
    Sound mono;
} Soundtrack;

// `feed` has read its first frame and no more; it is NULL for a generator. Call soundtrack_close whatever the result.
bool soundtrack_open(Soundtrack *sound, const ImageRun *run, Feed *feed, const Format *output, Error *error);
void soundtrack_close(Soundtrack *sound);

// Goes on with the sound of the feed's next file, whose first frame shows at `seconds`.
bool soundtrack_change_file(Soundtrack *sound, Feed *feed, double seconds, Error *error);

// Every frame is listened to, in order, if `hears` is set.
bool soundtrack_listen(Soundtrack *sound, double start, double end, Music *music, Error *error);

// Fills `piece` for a frame that is written.
bool soundtrack_keep(Soundtrack *sound, double start, double end, bool is_last, SoundPiece *piece, Error *error);
