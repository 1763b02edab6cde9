// A decoder's step: the last output's blocks are moved, and a residual is added.
#pragma once
#include "base/cpu.h"
#include "fx/datamosh/motion.h"

// The shares below are out of this.
enum { PREDICT_WHOLE = 64 };

typedef struct {
    int x, y;                   // where the block is taken from in the last output, in pixels from its place
    int residual_x, residual_y; // the same in the frame before the residual's
    int kept;                   // the share of that result; the rest is the input
} BlockStep;

// The frames have one size and one number of channels. The residual is `after` less the moved `before`.
typedef struct {
    const Frame *last, *before, *after, *input;
    Frame *out;
    MotionGrid grid;
    const BlockStep *steps;
    int residual_share;
} PredictJob;

KERNEL_DECLARE(bool, predict_block_row, (void *job, int row, Error *error));
