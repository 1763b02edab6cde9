// High dynamic range (ITU-R BT.2100) mapped to our 8 bits. Diffuse white, 203 nits, comes out a little under full
// white, and what is brighter rolls off above it with its hue kept.
#pragma once
#include "image/frame.h"

typedef enum { HDR_HLG, HDR_PQ } HdrCurve;

// Three planes of 16-bit samples, each followed by MEMORY_SLACK readable bytes.
typedef struct {
    const uint8_t *planes[3]; // Y', Cb, Cr by BT.2020's matrix; or R', G', B'
    size_t strides[3];        // bytes
    int depth;                // bits
    int shift_x, shift_y;     // of the chroma
    bool is_rgb, full_range;
    bool is_wide; // BT.2020's primaries, else sRGB's
    HdrCurve curve;
} HdrPicture;

// The frame already has its shape. Its alpha, if it has one, becomes opaque.
void hdr_to_frame(const HdrPicture *picture, Frame *frame);
