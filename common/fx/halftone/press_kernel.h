// The inner loops of press.h. Each takes a PrintJob.
#pragma once
#include "base/cpu.h"
#include "fx/halftone/press.h"

typedef struct {
    float cosine, sine;   // of its angle, in cells a pixel
    float slip_x, slip_y; // pixels
    int texture_x, texture_y;
} InkScreen;

typedef struct {
    const Press *press;
    PrintRun run;
    Frame *proof;    // or NULL
    uint8_t *plates; // if there is no proof

    const Frame *samples; // the picture, no larger than the print
    float *levels;        // of the screen: for each row of samples, a row for each ink
    Ranking ranking;
    InkScreen screens[MOST_INKS];
} PrintJob;

// Fills rows of the levels.
KERNEL_DECLARE(void, press_separate_rows, (void *job, int first_row, int end_row));

KERNEL_DECLARE(bool, press_print_rows, (void *job, int first_row, int end_row, Error *error));
