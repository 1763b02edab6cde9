// A picture in floats that marks are added to, and its development into a frame: exposure, bloom and a tone curve.
// A pixel is four floats: red, green and blue, premultiplied, and coverage.
#pragma once
#include "image/frame.h"

// Bloom and metering work on the means of square cells. Each row has spare pixels at both ends for marks to spill into.
enum { LIGHT_CELL = 8, LIGHT_MARGIN = 8, LIGHT_BYTES_PER_PIXEL = 4 * sizeof(float) };

// LIGHT_ADD holds light, which is the square of a level, without bound. The others hold levels from 0 to 1.
typedef enum { LIGHT_ADD, LIGHT_OVER, LIGHT_SCREEN, LIGHT_DIFFERENCE } LightBlend;

typedef struct {
    Size size, cells;
    size_t stride; // in floats
    float *samples;
    float *means, *glow; // three planes of cells each
} Light;

typedef struct {
    LightBlend blend;
    float gain;     // multiplies the light
    float bloom;    // the share of it that also spreads as a glow
    uint16_t *deep; // if not NULL, it gets the frame's samples at 16 bits too
} LightTonemap;

// It starts dark. Call light_close whatever the result.
bool light_open(Light *light, Size size, Error *error);
void light_close(Light *light);

static inline float *light_row(const Light *light, int y) {
    return light->samples + light->stride * (size_t)y + 4 * LIGHT_MARGIN;
}

// Keeps a share of the light in rows [top, bottom). What is faded again and again reaches zero.
void light_fade(const Light *light, int top, int bottom, float keep);

// Updates the cells' means from finished rows; `top` is a multiple of LIGHT_CELL.
void light_measure(const Light *light, int top, int bottom);

// The typical brightness of what is lit, which neither empty ground nor a few hot spots move much. 0 if all is dark.
double light_meter(const Light *light);

// What added light develops to over black.
Color light_color(float r, float g, float b);

// Lays the measured light over `backdrop`, which has its size. `out` is shaped like the backdrop.
bool light_tonemap(const Light *light, LightTonemap tonemap, const Frame *backdrop, Frame *out, Error *error);
