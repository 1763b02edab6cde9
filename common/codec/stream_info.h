// What passes from an input stream to its output. A zeroed one suits a still.
#pragma once
#include "image/color/yuv.h"

typedef struct {
    bool animated;
    bool has_alpha;      // known before decoding, and only for formats that a batch cannot keep
    int plays;           // how many times an animation plays; 0 is for ever
    double seconds;      // how long the file says that it is; 0 if it does not
    Ratio rate;          // frames a second; 0:0 if unknown
    Ratio aspect;        // of a pixel; 0:0 if unknown
    char interlace;      // Y4M's letter; 0 if unknown
    char chroma_tag[12]; // Y4M's name for the layout, which also gives the chroma siting; "" if unknown
    YuvLayout yuv;
} StreamInfo;
