// Draws beams on a vector display's phosphor, where light adds up and dies away.
#pragma once
#include "fx/vectext/figure.h"
#include "image/light/light.h"

#include <math.h>

typedef struct {
    Color colors[2];    // that each stroke flickers between
    double thickness;   // in the figure's units
    double trail;       // the share of the last frame's light that stays
    double flicker;     // how much a stroke's brightness varies, 0..1
    bool dims_far_side; // for solid figures, whose far side would clutter the near one
} Phosphor;

// The beam's profile is a bell that ends this many deviations out.
#define BEAM_REACH 3.2f

// A beam as it lands.
typedef struct {
    Projection from, to;
    float deviation; // pixels
    float light[3];  // along its middle
} BeamTrace;

// The share of that light at a share of the reach, squared.
static inline float phosphor_profile(float squared_share) {
    float rest = 1 - fminf(squared_share, 1);
    return rest * rest * rest * rest;
}

// False if an end is behind the eye.
bool phosphor_aim(BeamTrace *trace, const Beam *beam, const Camera *camera, const Phosphor *phosphor, uint64_t seed);

// Fades `light`, adds the beams as the camera sees them, and measures it. `seed` is this frame's.
void phosphor_excite(const Light *light, const BeamList *beams, const Camera *camera, const Phosphor *phosphor,
                     uint64_t seed);
