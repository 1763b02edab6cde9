// Which frames a sequence has, what input each gets, and when each shows.
#pragma once
#include "run/feed.h"
#include "run/image_run.h"

typedef struct {
    const ImageRun *run;
    Feed feed;
    int wanted; // --frames, or the tool's default; 0 for as many as the input has
    int count;  // 0 if unknown
    int next;
    double clock; // seconds
    bool still;
    Packet opening; // frame 0, kept while it may turn out to be a still that is shown again
    StreamInfo info;
} Timeline;

// One frame's place in the timeline.
typedef struct {
    int index;
    double start, end;
    bool still;
    const char *path;
    Packet *packet; // the caller's own, or the timeline's opening; NULL for a generator
} FrameSlot;

// `paths` is empty for a generator. Call timeline_close whatever the result.
bool timeline_open(Timeline *timeline, const ImageRun *run, TextList paths, Error *error);

// Reads the next frame's input into `packet`. Sets *got to false at the end.
bool timeline_next(Timeline *timeline, Packet *packet, FrameSlot *slot, bool *got, Error *error);

void timeline_close(Timeline *timeline);
