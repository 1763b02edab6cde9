// What passes from an input stream to its output. A zeroed one suits a still.
#pragma once
#include "image/yuv.h"

typedef struct {
    bool animated;
    int plays;           // how many times an animation plays; 0 is for ever
    Ratio rate;          // frames a second; 0:0 if unknown
    Ratio aspect;        // of a pixel; 0:0 if unknown
    char interlace;      // Y4M's letter; 0 if unknown
    char chroma_tag[12]; // Y4M's name for the layout, which also gives the chroma siting; "" if unknown
    YuvLayout yuv;
} StreamInfo;
