// Between gamma-coded RGB and the luma and two chroma axes that the subcarrier carries.
#pragma once
#include "fx/ntscify/television.h"

#include "base/maths.h"

// NTSC's Q and I lie this far round from U and V.
#define NTSC_AXIS_DEGREES 33.0

typedef struct {
    float m[3][3];
} Mixer;

#define U_PER_BLUE 0.492111 // of blue less luma
#define V_PER_RED 0.877283

// To luma, and U and V turned by `degrees`.
static inline Mixer mixer_from_rgb(double degrees) {
    const double luma[3] = {LUMA_RED, LUMA_GREEN, LUMA_BLUE};
    double c = cos(degrees * RADIANS_PER_DEGREE), s = sin(degrees * RADIANS_PER_DEGREE);
    Mixer mixer;
    for (int i = 0; i < 3; i++) {
        double u = U_PER_BLUE * ((i == 2) - luma[i]), v = V_PER_RED * ((i == 0) - luma[i]);
        mixer.m[0][i] = (float)luma[i], mixer.m[1][i] = (float)(u * c + v * s), mixer.m[2][i] = (float)(v * c - u * s);
    }
    return mixer;
}

// The way back, with all of the knobs but brightness.
static inline Mixer mixer_to_rgb(double degrees, const Knobs *knobs) {
    double angle = (degrees + knobs->hue) * RADIANS_PER_DEGREE, gain = knobs->saturation * knobs->contrast;
    const double u[3] = {0, gain * cos(angle), -gain * sin(angle)}, v[3] = {0, gain * sin(angle), gain * cos(angle)};
    Mixer mixer;
    for (int i = 0; i < 3; i++) {
        double luma = i == 0 ? knobs->contrast : 0, red = v[i] / V_PER_RED, blue = u[i] / U_PER_BLUE;
        mixer.m[0][i] = (float)(luma + red), mixer.m[2][i] = (float)(luma + blue);
        mixer.m[1][i] = (float)(luma - (LUMA_RED * red + LUMA_BLUE * blue) / LUMA_GREEN);
    }
    return mixer;
}

// What to add to each channel, in levels. Contrast turns about middle grey.
static inline float knobs_offset(const Knobs *knobs) {
    return (float)(255 * (knobs->brightness + (1 - knobs->contrast) / 2));
}
