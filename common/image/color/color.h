// Colours: 8-bit sRGB with straight alpha, their names, and the Oklab space for judging how alike they look.
#pragma once
#include "base/rgba.h"

#include <stdbool.h>

// Lightness runs 0..1; a distance of 0.02 is about the least that shows.
typedef struct {
    float l, a, b;
} Oklab;

enum { COLOR_TEXT_SIZE = 10 };

// An opaque colour from 0xRRGGBB.
static inline Color color_rgb(uint32_t rgb) {
    return (Color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

// A colour as 0xRRGGBB, without its alpha.
static inline uint32_t color_to_rgb(Color color) {
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

// The weights of Rec. 601 luma.
#define LUMA_RED 0.299
#define LUMA_GREEN 0.587
#define LUMA_BLUE 0.114

// Of floats, or vectors of them.
#define LUMA_OF(r, g, b) ((float)LUMA_RED * (r) + (float)LUMA_GREEN * (g) + (float)LUMA_BLUE * (b))

// 0..255.
static inline float color_luma(Color color) {
    return LUMA_OF(color.r, color.g, color.b);
}

// Reads #rgb, #rgba, #rrggbb or #rrggbbaa (the # is optional), or a CSS name, in any letter case.
bool color_parse(const char *text, Color *color);

// Writes rrggbb, or rrggbbaa if not opaque.
void color_format(Color color, char text[COLOR_TEXT_SIZE]);

// Blends from `from` (t = 0) to `to` (t = 1), weighting each by its alpha.
Color color_mix(Color from, Color to, double t);

// The sRGB transfer curve; both sides run 0..1.
float color_to_linear(float encoded);
float color_from_linear(float linear);

Oklab color_to_oklab(Color color);
Oklab color_linear_to_oklab(float r, float g, float b);
Color color_from_oklab(Oklab lab); // clipped to sRGB

static inline float oklab_distance_squared(Oklab p, Oklab q) {
    return (p.l - q.l) * (p.l - q.l) + (p.a - q.a) * (p.a - q.a) + (p.b - q.b) * (p.b - q.b);
}
