// The vector display: each eye's view of the figure, on a phosphor that lasts from frame to frame.
#pragma once
#include "effect/effect.h"
#include "fx/vectext/params.h"

typedef struct {
    Light lights[2];
} VectorDisplay;

// Fills a zeroed display; call display_close whatever the result.
bool display_open(VectorDisplay *display, const VectextParams *params, Error *error);
void display_close(VectorDisplay *display);

// The job's params are VectextParams.
bool display_show(const VectorDisplay *display, const Lettering *lettering, FrameJob *job, Error *error);

// The same frame as SVG, with no trail of those before it.
bool display_plot(const Lettering *lettering, FrameJob *job, Error *error);
