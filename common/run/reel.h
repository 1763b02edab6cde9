// A feed as it is played: from a time on, and at its own pace or another. Errors name the file.
#pragma once
#include "run/feed.h"

typedef enum {
    PACE_OWN,     // each frame lasts as long as it says
    PACE_RETIME,  // each lasts one tick of the rate
    PACE_RESAMPLE // frames are dropped or repeated, so that the length is kept at the rate
} Pace;

// Set the feed, as feed.h says, in a zeroed Reel.
typedef struct {
    Feed feed;
    Packet held; // the next frame to give
    bool holds, is_fetched, has_ended;
    double held_start, held_end; // by the input's clock
    double unstated_seconds;     // for frames whose format has no timing
    Pace pace;
    Ratio rate;
    double origin; // the input's time at which the output begins
    int ticks;     // frames given so far
} Reel;

// Reads the first frame into `held`. Call reel_close whatever the result.
bool reel_open(Reel *reel, Error *error);
void reel_close(Reel *reel);

// Whether the first frame is all there is. Finding out means waiting for a second, so it is never asked of a video.
bool reel_is_lone_picture(Reel *reel);

// Sets the pace, and passes over the frames before `start`. Sets *got to false if none is left.
bool reel_begin(Reel *reel, Pace pace, Ratio rate, double start, bool *got, Error *error);

// Gives the next frame and how long it lasts. One that is not wanted is not decoded, and only its description is good.
bool reel_next(Reel *reel, bool is_wanted, Packet *packet, double *seconds, bool *got, Error *error);
