// The inner loops of shrinking a picture to blocks, and of holding them still.
#pragma once
#include "base/cpu.h"
#include "image/frame.h"

// A block's pixels, parted at their mean luma.
typedef struct {
    float dark[3], light[3]; // the mean colour of each part, 0..255
    float dark_share;
    float luma;
    uint8_t alpha;
} BlockParts;

typedef struct {
    const Frame *picture;
    int side;
    Size grid;
    BlockParts *parts;
    Frame *means;
} BlockSurvey;

// Blocks whose mean has left the held one by more than `tolerance` levels a channel take their new mean and colour.
typedef struct {
    const Frame *means, *colors;
    Frame *held_means, *held_colors; // may be one frame
    uint8_t *moved;                  // 1 for each such block, else 0
    int tolerance;
} BlockHold;

KERNEL_DECLARE_AVX512(bool, blocks_survey_row, (void *survey, int row, Error *error));
KERNEL_DECLARE_AVX512(void, blocks_hold_rows, (void *hold, int top, int bottom));
