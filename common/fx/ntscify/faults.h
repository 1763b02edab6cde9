// The random faults of reception and tape, line by line. Each depends on the seed, the time and the line alone.
#pragma once
#include "fx/ntscify/params.h"

enum { MOST_STREAKS = 12 };

// A flash in the luma that dies away. Places and lengths are shares of the line.
typedef struct {
    float start, length, level;
} LumaFlash;

typedef struct {
    uint32_t noise_seed;
    float luma_noise, chroma_noise; // levels
    float hue_error;                // degrees
    float chroma_gain;
    int streak_count;
    LumaFlash streaks[MOST_STREAKS];
} LineFaults;

// Whether --noise leaves any fault on.
bool faults_any(const Television *television);

// The strengths that hold during one frame: some faults rest between bursts.
Faults faults_of_frame(const Television *television, const SignalContext *context);

void faults_of_line(LineFaults *faults, const Television *television, const SignalContext *context, int line,
                    int lines);

// Moves each line of an RGB frame sideways by the tape's timing errors.
void faults_slip_lines(Frame *frame, const Television *television, const SignalContext *context);
