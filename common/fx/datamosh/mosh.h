// The decoder that has missed a key frame: what it remembers, and one frame of its work.
#pragma once
#include "fx/datamosh/blocks.h"

// A zeroed one is ready.
typedef struct {
    MoshSchedule schedule;
    MoshBlocks blocks;
    Frame last_input, last_output;
    MotionSearch own;

    // Of the clip that lends its motion.
    Frame last_lender;
    CutFinder lender_cuts;
    MotionSearch lent;

    // The pair of frames whose residual bloom repeats, and the mean length of their motion in pixels.
    Frame held_before, held_after;
    double held_speed;
} Mosh;

// Takes the clip's frames in order.
bool mosh_render(Mosh *mosh, FrameJob *job, Error *error);
void mosh_free(Mosh *mosh);
