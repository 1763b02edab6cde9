// Runs a program over one frame.
#pragma once
#include "fx/pixscript/program.h"

typedef enum { OUTSIDE_CLAMP, OUTSIDE_MIRROR, OUTSIDE_WRAP, OUTSIDE_CLEAR } Outside;

// An input frame that `past` can reach.
typedef struct {
    const Frame *frame;
    float age; // seconds since it appeared
} AgedFrame;

// The frames may differ in size and in channels. Each is packed, and under 2 GB.
typedef struct {
    const Program *program;
    FormulaInputs inputs; // but for the pixel's place and the size
    Outside edges;
    const Frame *input, *previous; // either may be NULL if the program does not sample it
    const AgedFrame *past;         // the input first, and then ever older ones
    int past_count;
    Frame *out; // already shaped
} Drawing;

bool drawing_run(const Drawing *drawing, Error *error);

// What drawing_run needs beside the frames.
double drawing_bytes(const Program *program, int width);
