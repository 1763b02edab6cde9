// Writing an SVG document whose units are a picture's pixels. After a failure the calls do nothing, and svg_end reports
// it.
#pragma once
#include "base/buffer.h"
#include "base/geometry.h"
#include "image/color/color.h"

typedef struct {
    Buffer *out;
    Size size;
    bool ok;
    Error *error;
} Svg;

// With a `dpi` above 0 the page is measured in millimetres. Strokes have round ends and joins.
Svg svg_begin(Buffer *out, Size size, double dpi, Error *error);
bool svg_end(Svg *svg);

// Appends markup, so no argument may be a user's text.
PRINTF_LIKE(2) void svg_printf(Svg *svg, const char *format, ...);

// An attribute with a colour's red, green and blue.
void svg_color(Svg *svg, const char *attribute, Color color);

// Ends an empty element, with its opacity if that is under 1.
void svg_end_element(Svg *svg, double opacity);

// Covers the page, unless the colour is transparent.
void svg_background(Svg *svg, const char *id, Color color);
