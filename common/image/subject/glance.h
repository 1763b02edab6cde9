// A picture in a few hundred colours, taken from a sample of its pixels: enough to tell motion and cuts.
#pragma once
#include "image/frame.h"

enum { GLANCE_SIDE = 24, GLANCE_CELLS = GLANCE_SIDE * GLANCE_SIDE };

typedef struct {
    Color cells[GLANCE_CELLS]; // row by row, laid on black
} Glance;

void glance_take(Glance *glance, const Frame *frame);

// In levels, for one cell or as the mean of all.
float glance_cell_change(const Glance *a, const Glance *b, int cell);
float glance_change(const Glance *a, const Glance *b);

// The same for its tones in order of size, which motion hardly changes.
float glance_tone_change(const Glance *a, const Glance *b);

// Tells cuts from motion, frame after frame. A zeroed one is ready.
typedef struct {
    Glance last;
    float usual_change;
    int shot_frames;
} CutWatch;

// Whether this frame begins a shot, as the first does.
bool cut_watch_see(CutWatch *watch, const Glance *glance);
