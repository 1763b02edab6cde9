// When a mosh begins, and how far it has healed.
#pragma once
#include "effect/effect.h"

// A zeroed one is ready.
typedef struct {
    CutFinder finder;
    bool has_seen_cut, is_moshing, began_at_cut;
    double began; // seconds
    double last_amount;
} MoshSchedule;

// One frame's place in it.
typedef struct {
    bool is_moshing; // else the frame is the input
    bool begins;     // a new mosh
    bool is_cut;     // the input has no motion or residual here
    bool stumbles;   // the residual is lost and the motion overshoots, which stands in for a cut
    double healed;   // 0..1
} MoshMoment;

// Takes the clip's frames in order.
MoshMoment mosh_schedule_next(MoshSchedule *schedule, const FrameJob *job);
