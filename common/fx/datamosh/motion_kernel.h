// The inner loops of motion.h.
#pragma once
#include "base/cpu.h"
#include "fx/datamosh/motion.h"

// Squares of WINDOW samples are compared. The coarse plane is COARSE_SHRINK times smaller than the fine one.
enum { WINDOW = 8, COARSE_SHRINK = 4 };

typedef struct {
    const Frame *from; // of any number of channels, which count alike
    const SearchPlane *to;
    int shrink;
} ShrinkJob;

KERNEL_DECLARE(void, motion_shrink_rows, (void *job, int first_row, int end_row));

typedef struct {
    int x, y;
} Offset;

typedef struct {
    const SearchPlanes *before, *after;
    MotionGrid grid;
    int shrink;      // pixels to a fine sample
    Motion *field;   // comes with the last frame's
    Size regions;    // windows that tile the coarse plane
    Offset *guesses; // for each region, in fine samples
} MatchJob;

// Tries every offset for a row of regions.
KERNEL_DECLARE(void, motion_guess_row, (void *job, int row));

// Refines the guesses for a row of blocks.
KERNEL_DECLARE(void, motion_match_row, (void *job, int row));
