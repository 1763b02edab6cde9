// A frame of few colours, as a palette and an index for each pixel.
#pragma once
#include "image/frame.h"

enum { INDEXED_MAX_COLORS = 256 };

typedef struct {
    int count;
    Color colors[INDEXED_MAX_COLORS]; // in the order in which they appear; all clear pixels share one
    uint8_t *indices;                 // released with free()
} IndexedFrame;

// Leaves `indices` NULL if the frame has too many colours.
bool indexed_from_frame(IndexedFrame *indexed, const Frame *frame, Error *error);
