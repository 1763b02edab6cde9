// Between gamma-coded RGB and the luma and two chroma axes that the subcarrier carries.
#pragma once
#include "fx/ntscify/params.h"

#include "base/maths.h"

// NTSC's Q and I lie this far round from U and V.
#define NTSC_AXIS_DEGREES 33.0

typedef struct {
    float m[3][3];
} ChannelMatrix;

#define U_PER_BLUE 0.492111 // of blue less luma
#define V_PER_RED 0.877283

// To luma, and U and V turned by `degrees`.
static inline ChannelMatrix colorspace_from_rgb(double degrees) {
    const double luma[3] = {LUMA_RED, LUMA_GREEN, LUMA_BLUE};
    double c = cos(degrees * RADIANS_PER_DEGREE), s = sin(degrees * RADIANS_PER_DEGREE);
    ChannelMatrix matrix;
    for (int i = 0; i < 3; i++) {
        double u = U_PER_BLUE * ((i == 2) - luma[i]), v = V_PER_RED * ((i == 0) - luma[i]);
        matrix.m[0][i] = (float)luma[i];
        matrix.m[1][i] = (float)(u * c + v * s);
        matrix.m[2][i] = (float)(v * c - u * s);
    }
    return matrix;
}

// The way back, with all of the controls but brightness.
static inline ChannelMatrix colorspace_to_rgb(double degrees, const PictureControls *controls) {
    double angle = (degrees + controls->hue) * RADIANS_PER_DEGREE, gain = controls->saturation * controls->contrast;
    const double u[3] = {0, gain * cos(angle), -gain * sin(angle)}, v[3] = {0, gain * sin(angle), gain * cos(angle)};
    ChannelMatrix matrix;
    for (int i = 0; i < 3; i++) {
        double luma = i == 0 ? controls->contrast : 0, red = v[i] / V_PER_RED, blue = u[i] / U_PER_BLUE;
        matrix.m[0][i] = (float)(luma + red);
        matrix.m[2][i] = (float)(luma + blue);
        matrix.m[1][i] = (float)(luma - (LUMA_RED * red + LUMA_BLUE * blue) / LUMA_GREEN);
    }
    return matrix;
}

// What to add to each channel, in levels. Contrast turns about middle grey.
static inline float colorspace_offset(const PictureControls *controls) {
    return (float)(255 * (controls->brightness + (1 - controls->contrast) / 2));
}
