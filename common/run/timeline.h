// Which frames a sequence has, what input and sound each gets, and when each shows.
#pragma once
#include "media/destination.h"
#include "run/input_survey.h"
#include "run/soundtrack.h"

typedef struct {
    const ImageRun *run;
    Reel reel;
    Soundtrack sound;
    int sound_file; // how many files the feed had opened when the sound was taken up
    int wanted;     // the most frames; 0 for as many as the input has
    double length;  // the most seconds; INFINITY for as long as the input is
    int count;      // 0 if unknown
    int next;
    double clock; // seconds
    bool still;
    Packet opening; // frame 0, kept while it may turn out to be a still that is shown again
    StreamInfo info;
    Music *score; // for every frame, where a generator plans them all before the first; else NULL
} Timeline;

// One frame's place in the timeline.
typedef struct {
    int index;
    double start, end;
    double input_start;
    bool still;
    const char *path;
    Packet *packet; // the caller's own, or the timeline's opening; NULL for a generator
    bool has_music;
    Music music;
    const Music *score; // the timeline's
} FrameSlot;

// What the caller needs of the next frame.
typedef struct {
    bool picture, sound;
} FrameNeeds;

// Reads the first frame, and so settles the destination's format. `paths` is empty for a generator.
// Call timeline_close whatever the result.
bool timeline_open(Timeline *timeline, const ImageRun *run, TextList paths, Destination *destination, Error *error);

// Reads the next frame's input into `packet`, and its sound into `piece`. Sets *got to false at the end.
bool timeline_next(Timeline *timeline, FrameNeeds needs, Packet *packet, SoundPiece *piece, FrameSlot *slot, bool *got,
                   Error *error);

// About how many frames there are; 0 if nothing tells.
double timeline_expected_count(const Timeline *timeline);

// Whether there are sure to be several frames.
bool timeline_has_several(Timeline *timeline);

void timeline_close(Timeline *timeline);
