#include "fx/voronoize/drawing.h"

#include "base/memory.h"
#include "fx/voronoize/outline.h"

// A renderer lets the background through between two smoothed edges, unless they overlap by about this many pixels.
static const double SEAM_WIDTH = 0.6;
// Pixels; a smaller dot would not show, but a pen would still mark it.
static const float SMALLEST_DOT = 0.1f;
// A glass pane's gain at its site and what it loses over its radius, and the lead's ridge as shares of its width and of
// white.
static const float PANE_PEAK = 1.36f, PANE_FALL = 0.36f;
static const double RIDGE_WIDTH = 0.4, RIDGE_WHITENESS = 0.3;

static Color brighten(Color color, float gain) {
    return (Color){to_byte((float)color.r * gain), to_byte((float)color.g * gain), to_byte((float)color.b * gain), 255};
}

// The gain falls from `peak` by `fall` over the cell's radius. There is a stop wherever a channel ceases to clip.
static void write_shading(Svg *svg, const Mosaic *mosaic, Site site, float peak, float fall) {
    Color color = mosaic->colors[site.index];
    int most = max_int(color.r, max_int(color.g, color.b)), least = min_int(color.r, min_int(color.g, color.b));
    const int levels[] = {least, color.r + color.g + color.b - least - most, most};
    float gains[5] = {peak};
    int count = 1;
    for (int i = 0; i < COUNT_OF(levels); i++)
        if ((float)levels[i] * peak > 255)
            gains[count++] = 255 / (float)levels[i];
    gains[count++] = 0;
    svg_printf(svg, "<radialGradient id=\"c%d\" gradientUnits=\"userSpaceOnUse\" cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\">",
               site.index, site.x, site.y, (mosaic->radii[site.index] + 0.5f) * peak / fall);
    for (int i = 0; i < count; i++) {
        svg_printf(svg, "<stop offset=\"%.3f\"", 1 - gains[i] / peak);
        svg_color(svg, "stop-color", brighten(color, gains[i]));
        svg_printf(svg, "/>");
    }
    svg_printf(svg, "</radialGradient>\n");
}

static void write_cell(Svg *svg, const Mosaic *mosaic, Site site, const CellOutline *outline) {
    MosaicStyle style = mosaic->look.style;
    Color color = style == MOSAIC_STIPPLE ? color_rgb(STIPPLE_PAPER) : mosaic->colors[site.index];
    int alpha = mosaic->colors[site.index].a;
    if (style == MOSAIC_DISTANCE)
        write_shading(svg, mosaic, site, DISTANCE_PEAK, DISTANCE_FALL);
    if (style == MOSAIC_GLASS)
        write_shading(svg, mosaic, site, PANE_PEAK, PANE_FALL);
    svg_printf(svg, "<polygon points=\"");
    for (int i = 0; i < outline->count; i++)
        svg_printf(svg, "%s%.2f,%.2f", i ? " " : "", outline->corners[i].x, outline->corners[i].y);
    svg_printf(svg, "\"");
    const char *const paints[] = {"fill", "stroke"};
    for (int i = 0; i < (alpha == 255 && mosaic->look.border < 2 * SEAM_WIDTH ? 2 : 1); i++) {
        if (style == MOSAIC_DISTANCE || style == MOSAIC_GLASS)
            svg_printf(svg, " %s=\"url(#c%d)\"", paints[i], site.index);
        else
            svg_color(svg, paints[i], color);
    }
    svg_end_element(svg, alpha / 255.0);
}

// An edge belongs to the more opaque of its two cells, or else to the first, so that it is drawn once.
static bool owns_edge(const Mosaic *mosaic, int index, int neighbour) {
    if (neighbour == OUTLINE_NO_NEIGHBOUR)
        return false;
    int own = mosaic->colors[index].a, other = mosaic->colors[neighbour].a;
    return own != other ? own > other : index < neighbour;
}

static void write_edges(Svg *svg, const Mosaic *mosaic, Site site, const CellOutline *outline) {
    int first = 0;
    while (first < outline->count && owns_edge(mosaic, site.index, outline->corners[first].neighbour))
        first++;
    bool has_path = false, is_pen_down = false;
    for (int i = first; i < first + outline->count; i++) {
        OutlineCorner from = outline->corners[i % outline->count], to = outline->corners[(i + 1) % outline->count];
        bool draws = owns_edge(mosaic, site.index, from.neighbour);
        if (draws && !is_pen_down)
            svg_printf(svg, "%sM%.2f,%.2f", has_path ? "" : "<path d=\"", from.x, from.y);
        if (draws)
            svg_printf(svg, "L%.2f,%.2f", to.x, to.y);
        is_pen_down = draws;
        has_path |= draws;
    }
    if (has_path) {
        svg_printf(svg, "\"");
        svg_end_element(svg, mosaic->colors[site.index].a / 255.0);
    }
}

typedef void OutlineWriter(Svg *svg, const Mosaic *mosaic, Site site, const CellOutline *outline);

// Writes each cell that shows, and ends the group. Sites are numbered along a Hilbert curve, which keeps travel short.
static void finish_group(Svg *svg, const Mosaic *mosaic, OutlineWriter *write) {
    CellOutline outline = {0};
    for (int i = 0; svg->ok && i < mosaic->grid.count; i++) {
        svg->ok = outline_trace(&outline, &mosaic->grid, mosaic->sites[i], svg->error);
        if (svg->ok && outline.count > 0 && mosaic->colors[i].a > 0)
            write(svg, mosaic, mosaic->sites[i], &outline);
    }
    outline_free(&outline);
    svg_printf(svg, "</g>\n");
}

static void write_borders(Svg *svg, const Mosaic *mosaic, const char *id, double width, Color color) {
    svg_printf(svg, "<g id=\"%s\" fill=\"none\" stroke-width=\"%.3f\" opacity=\"%.3f\"", id, width, color.a / 255.0);
    svg_color(svg, "stroke", color);
    svg_printf(svg, ">\n");
    finish_group(svg, mosaic, write_edges);
}

static void write_cells(Svg *svg, const Mosaic *mosaic, const char *id) {
    svg_printf(svg, "<g id=\"%s\" stroke-width=\"%g\">\n", id, SEAM_WIDTH);
    finish_group(svg, mosaic, write_cell);
}

static void write_stipple(Svg *svg, const Mosaic *mosaic) {
    bool is_opaque = true;
    for (int i = 0; i < mosaic->grid.count; i++)
        is_opaque &= mosaic->colors[i].a == 255;
    if (is_opaque)
        svg_background(svg, "paper", color_rgb(STIPPLE_PAPER));
    else
        write_cells(svg, mosaic, "paper");
    svg_printf(svg, "<g id=\"dots\"");
    svg_color(svg, "fill", mosaic->look.border_color);
    svg_printf(svg, ">\n");
    for (int i = 0; i < mosaic->grid.count; i++) {
        if (mosaic->radii[i] < SMALLEST_DOT)
            continue;
        svg_printf(svg, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"", mosaic->sites[i].x, mosaic->sites[i].y,
                   mosaic->radii[i]);
        svg_end_element(svg, mosaic->colors[i].a / 255.0);
    }
    svg_printf(svg, "</g>\n");
}

void drawing_write(Svg *svg, const Mosaic *mosaic) {
    MosaicLook look = mosaic->look;
    if (look.style == MOSAIC_STIPPLE) {
        write_stipple(svg, mosaic);
        return;
    }
    write_cells(svg, mosaic, "cells");
    if (look.border == 0 || look.border_color.a == 0)
        return;
    write_borders(svg, mosaic, "borders", look.border, look.border_color);
    if (look.style == MOSAIC_GLASS)
        write_borders(svg, mosaic, "ridges", RIDGE_WIDTH * look.border,
                      color_mix(look.border_color, (Color){255, 255, 255, look.border_color.a}, RIDGE_WHITENESS));
}
