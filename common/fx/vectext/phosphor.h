// Draws beams on a vector display's phosphor, where light adds up and dies away.
#pragma once
#include "fx/vectext/figure.h"
#include "image/light.h"

typedef struct {
    Color colors[2];    // that each stroke flickers between
    double thickness;   // in the figure's units
    double trail;       // the share of the last frame's light that stays
    double flicker;     // how much a stroke's brightness varies, 0..1
    bool dims_far_side; // for solid figures, whose far side would clutter the near one
} Phosphor;

// Fades `light`, adds the beams as the camera sees them, and measures it. `seed` is this frame's.
void phosphor_excite(const Light *light, const Buffer *beams, const Camera *camera, const Phosphor *phosphor,
                     uint64_t seed);
