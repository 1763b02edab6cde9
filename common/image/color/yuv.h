// Planar 8-bit Y'CbCr, as video has it: all of Y, then Cb, then Cr, with odd sizes rounded up.
// Chroma is repeated on the way in and averaged on the way out, so a round trip does not soften it.
#pragma once
#include "image/frame.h"

typedef enum { YUV_420, YUV_422, YUV_444, YUV_MONO } YuvChroma;

typedef struct {
    YuvChroma chroma;
    bool full_range; // else Y runs 16..235 and chroma 16..240
    bool bt709;      // else the BT.601 matrix
} YuvLayout;

size_t yuv_bytes(YuvLayout layout, Size size);

// The frame is RGB and already has its shape. `planes` needs MEMORY_SLACK readable bytes after it.
void yuv_to_frame(const uint8_t *planes, YuvLayout layout, Frame *frame);
void yuv_from_frame(uint8_t *planes, YuvLayout layout, const Frame *frame);
