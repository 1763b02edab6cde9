// The inner loop of drawing_run: one row of pixels.
#pragma once
#include "base/cpu.h"
#include "fx/pixscript/draw.h"

enum { ROW_LANES = 8, ROW_PADDING = 4 * ROW_LANES };

// Program.places says where a step lies in each of the three tables.
typedef struct {
    const Drawing *drawing;
    uint32_t noise_key;
    const float *columns;
    size_t column_stride; // the width, rounded up to a multiple of ROW_PADDING
    const float *shared;  // ROW_LANES copies of each
    float *registers;     // PROGRAM_RUN numbers each
} RowJob;

KERNEL_DECLARE(void, pixscript_row, (const RowJob *job, int y));
