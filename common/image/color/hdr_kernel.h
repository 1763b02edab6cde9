// The inner loop of hdr.h.
#pragma once
#include "base/cpu.h"
#include "image/color/hdr.h"

enum { HDR_STEPS = 4096 };

// Each table covers 0..1 in HDR_STEPS. Light is 1 at diffuse white.
typedef struct {
    float to_light[2][HDR_STEPS]; // by HdrCurve, from a signal; for HLG it is scene light, 0..1
    float hlg_gain[HDR_STEPS];    // from the square root of scene luminance: what makes scene light display light
    float to_level[HDR_STEPS];    // from the square root of light, to 0..255
} HdrTables;

typedef struct {
    const HdrPicture *picture;
    const HdrTables *tables;
    Frame *frame;
} HdrJob;

KERNEL_DECLARE(void, hdr_map_rows, (void *job, int top, int bottom));
