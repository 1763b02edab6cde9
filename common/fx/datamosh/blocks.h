// What each block does in a frame: how it moves in each mode, and whether it heals.
#pragma once
#include "fx/datamosh/params.h"
#include "fx/datamosh/predict_kernel.h"
#include "fx/datamosh/schedule.h"

// A zeroed one is ready.
typedef struct {
    MotionGrid grid;
    struct Block *blocks;
    BlockStep *steps;
    int moshes; // that have begun
} MoshBlocks;

// Starts afresh if the grid is a new one.
bool mosh_blocks_fit(MoshBlocks *blocks, MotionGrid grid, uint64_t seed, Error *error);
void mosh_blocks_free(MoshBlocks *blocks);

// Makes every block whole again, and draws the order in which they heal.
void mosh_blocks_begin(MoshBlocks *blocks, uint64_t seed);

// Takes the motion that bloom repeats.
void mosh_blocks_hold(MoshBlocks *blocks, const Motion *field);

// Fills the steps. `own` is the input's motion, and `lent` that of the other clip, or NULL.
void mosh_blocks_step(MoshBlocks *blocks, const FrameJob *job, MoshMoment moment, const Motion *own,
                      const Motion *lent);
