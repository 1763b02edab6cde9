// A delay line: a ring of the latest samples, in memory that is the caller's and starts as zeros.
#pragma once
#include "base/maths.h"

typedef struct {
    float *samples;
    int length;
    int at; // the oldest, which the next one replaces
} DelayLine;

static inline void delay_push(DelayLine *line, float sample) {
    line->samples[line->at] = sample;
    line->at = line->at + 1 < line->length ? line->at + 1 : 0;
}

// What was pushed `length` samples ago.
static inline float delay_oldest(const DelayLine *line) {
    return line->samples[line->at];
}

// What was pushed `lag` samples before the latest, up to length - 1.
static inline float delay_tap(const DelayLine *line, int lag) {
    int place = line->at - 1 - lag;
    return line->samples[place < 0 ? place + line->length : place];
}

// The same between samples, by Catmull-Rom, up to length - 3. A straight line would dull the treble as the lag moves.
static inline double delay_read(const DelayLine *line, double lag) {
    int whole = (int)lag;
    double t = lag - whole, p[4];
    for (int i = 0; i < 4; i++)
        p[i] = delay_tap(line, max_int(whole + i - 1, 0));
    double cubic = 3 * (p[1] - p[2]) + p[3] - p[0];
    return p[1] + t / 2 * (p[2] - p[0] + t * (2 * p[0] - 5 * p[1] + 4 * p[2] - p[3] + t * cubic));
}

// Schroeder's all-pass filter, which smears a sound and keeps its spectrum.
static inline float delay_all_pass(DelayLine *line, float gain, float sample) {
    float late = delay_oldest(line), stored = sample + gain * late;
    delay_push(line, stored);
    return late - gain * stored;
}
