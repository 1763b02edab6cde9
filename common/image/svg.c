#include "image/svg.h"

#include <stdarg.h>
#include <stdio.h>

static const double MILLIMETRES_AN_INCH = 25.4;

enum { LONGEST_MARKUP = 512 };

Svg svg_begin(Buffer *out, Size size, double dpi, Error *error) {
    Svg svg = {out, size, true, error};
    double scale = dpi > 0 ? MILLIMETRES_AN_INCH / dpi : 1;
    const char *unit = dpi > 0 ? "mm" : "";
    svg_printf(&svg,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g%s\" height=\"%g%s\" viewBox=\"0 0 %d %d\" "
               "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
               size.width * scale, unit, size.height * scale, unit, size.width, size.height);
    return svg;
}

bool svg_end(Svg *svg) {
    svg_printf(svg, "</svg>\n");
    return svg->ok;
}

void svg_printf(Svg *svg, const char *format, ...) {
    if (!svg->ok)
        return;
    char markup[LONGEST_MARKUP];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(markup, sizeof markup, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= LONGEST_MARKUP)
        svg->ok = FAIL(svg->error, "a number is too large for SVG");
    else
        svg->ok = buffer_append(svg->out, markup, (size_t)length, svg->error);
}

void svg_color(Svg *svg, const char *attribute, Color color) {
    svg_printf(svg, " %s=\"#%02x%02x%02x\"", attribute, color.r, color.g, color.b);
}

void svg_end_element(Svg *svg, double opacity) {
    if (opacity < 1)
        svg_printf(svg, " opacity=\"%.3f\"", opacity);
    svg_printf(svg, "/>\n");
}

void svg_background(Svg *svg, const char *id, Color color) {
    if (color.a == 0)
        return;
    svg_printf(svg, "<rect id=\"%s\" width=\"%d\" height=\"%d\"", id, svg->size.width, svg->size.height);
    svg_color(svg, "fill", color);
    svg_end_element(svg, color.a / 255.0);
}
