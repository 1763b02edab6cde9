// Whole frames from a stream that may be interlaced. One frame comes out for each that goes in.
#pragma once
#include "modules/av/decoder.h"

#include <libavfilter/avfilter.h>

// A zeroed one is ready. The filter is set up at the first frame that is flagged.
typedef struct {
    AVFilterGraph *graph;
    AVFilterContext *in, *out;
    int width, height, format; // that the graph takes
    AVFrame *waiting;          // a frame of another shape, for when the graph has been emptied
} Deinterlacer;

// Returns as decoder_next does.
int deinterlacer_next(Deinterlacer *deinterlacer, StreamDecoder *decoder, AVFrame *frame);

void deinterlacer_close(Deinterlacer *deinterlacer);
