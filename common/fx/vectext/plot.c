#include "fx/vectext/plot.h"

#include "base/maths.h"
#include "base/memory.h"
#include "fx/vectext/pen.h"
#include "image/light/glow.h"

#include <string.h>

// A flat stroke has the colour that the beam has this share of the way out.
static const float TYPICAL_ASIDE = 0.33f;
// How strongly the strokes' two blurs show when the glow is 1; fitted to the phosphor.
static const double HALO_GAIN = 0.8, HAZE_GAIN = 1.6;
// Widths are rounded to this share of a pixel, so that neighbours share a path.
static const float WIDTH_STEP = 0.1f;

enum { PROFILE_STEPS = 12 };

typedef struct {
    Color color; // its alpha is the opacity
    float width;
} StrokeLook;

typedef struct {
    PenPoint from, to;
    StrokeLook look;
    float brightness; // the beam's, which tells the front of a letter from its back and its sides
    int order;
} PlotStroke;

static Color color_aside(const BeamTrace *trace, float aside) {
    float share = phosphor_profile(aside * aside);
    return light_color(trace->light[0] * share, trace->light[1] * share, trace->light[2] * share);
}

static int brightest(Color color) {
    return max_int(color.r, max_int(color.g, color.b));
}

// The stroke puts as much ink across its width as the beam does. A dim one is thin paint, and darkens nothing.
static StrokeLook look_of(const BeamTrace *trace, Eye eye) {
    Color color = color_aside(trace, TYPICAL_ASIDE);
    float total = 0, level = (float)max_int(brightest(color), 1), luma = color_luma(color);
    for (int i = 0; i < PROFILE_STEPS; i++)
        total += (float)brightest(color_aside(trace, ((float)i + 0.5f) / PROFILE_STEPS));
    float width = 2 * BEAM_REACH * trace->deviation * total / (PROFILE_STEPS * level);
    float r = color.r, g = color.g, b = color.b, gain = 255 / level;
    Color paint = {to_byte(r * gain), to_byte(g * gain), to_byte(b * gain), (uint8_t)brightest(color)};
    if (eye == EYE_LEFT)
        paint = (Color){255, 0, 0, to_byte(luma)};
    if (eye == EYE_RIGHT)
        paint = (Color){0, to_byte((g + luma) / 2 * gain), to_byte((b + luma) / 2 * gain), paint.a};
    return (StrokeLook){paint, WIDTH_STEP * roundf(width / WIDTH_STEP)};
}

static bool same_point(PenPoint a, PenPoint b) {
    return a.x == b.x && a.y == b.y;
}

static bool same_look(StrokeLook a, StrokeLook b) {
    return a.width == b.width && memcmp(&a.color, &b.color, sizeof a.color) == 0;
}

static bool is_off_page(const PlotStroke *stroke, Size page) {
    return fmaxf(stroke->from.x, stroke->to.x) < 0 || fminf(stroke->from.x, stroke->to.x) > (float)page.width ||
           fmaxf(stroke->from.y, stroke->to.y) < 0 || fminf(stroke->from.y, stroke->to.y) > (float)page.height;
}

static int compare_layers(const void *first, const void *second) {
    const PlotStroke *a = first, *b = second;
    if (a->brightness != b->brightness)
        return a->brightness < b->brightness ? -1 : 1;
    return a->order - b->order;
}

// Two strokes that meet each have an edge running back from there; the pen draws it once, with the light of both.
static int drop_repeats(PlotStroke *strokes, int count) {
    int kept = 0;
    for (const PlotStroke *stroke = strokes; stroke < strokes + count; stroke++) {
        PlotStroke *last = &strokes[max_int(kept - 1, 0)];
        if (kept > 0 && same_point(last->from, stroke->from) && same_point(last->to, stroke->to))
            last->look.color.a = to_byte(hypotf(last->look.color.a, stroke->look.color.a));
        else
            strokes[kept++] = *stroke;
    }
    return kept;
}

static int join_strokes(PenLine *lines, const PlotStroke *strokes, int count) {
    int joined = 0;
    for (int i = 0; i < count; i++) {
        if (i == 0 || !same_point(strokes[i - 1].to, strokes[i].from))
            lines[joined++] = (PenLine){.start = strokes[i].from, .first = i};
        lines[joined - 1].end = strokes[i].to;
        lines[joined - 1].count++;
    }
    return joined;
}

static void end_path(Svg *svg, StrokeLook look) {
    svg_printf(svg, "\" stroke-width=\"%.1f\"", look.width);
    svg_color(svg, "stroke", look.color);
    svg_printf(svg, " stroke-opacity=\"%.2f\"/>\n", look.color.a / 255.0);
}

static void write_lines(Svg *svg, const PenLine *lines, int count, const PlotStroke *strokes) {
    const PlotStroke *last = NULL;
    PenPoint pen = {0};
    for (const PenLine *line = lines; line < lines + count; line++) {
        for (int i = 0; i < line->count; i++) {
            const PlotStroke *stroke = &strokes[line->first + (line->is_reversed ? line->count - 1 - i : i)];
            PenPoint from = line->is_reversed ? stroke->to : stroke->from;
            bool goes_on = last && same_point(pen, from) && same_look(last->look, stroke->look);
            if (last && !goes_on)
                end_path(svg, last->look);
            if (!goes_on)
                svg_printf(svg, "<path d=\"M%.2f,%.2f", from.x, from.y);
            pen = line->is_reversed ? stroke->from : stroke->to;
            svg_printf(svg, "L%.2f,%.2f", pen.x, pen.y);
            last = stroke;
        }
    }
    if (last)
        end_path(svg, last->look);
}

void plot_write_strokes(Svg *svg, const BeamList *beams, const Camera *camera, Eye eye, const Phosphor *phosphor,
                        uint64_t seed) {
    size_t most = (size_t)beams->count;
    PlotStroke *strokes = memory_array(most, sizeof *strokes, svg->error);
    PenLine *lines = memory_array(most, sizeof *lines, svg->error);
    if (strokes && lines) {
        int count = 0;
        for (size_t i = 0; i < most; i++) {
            const Beam *beam = &beams->items[i];
            BeamTrace trace;
            if (!phosphor_aim(&trace, beam, camera, phosphor, seed))
                continue;
            strokes[count] = (PlotStroke){
                {trace.from.x, trace.from.y}, {trace.to.x, trace.to.y}, look_of(&trace, eye), beam->brightness, count};
            if (!is_off_page(&strokes[count], svg->size))
                count++;
        }
        qsort(strokes, (size_t)count, sizeof *strokes, compare_layers);
        count = join_strokes(lines, strokes, drop_repeats(strokes, count));
        pen_order_lines(lines, count);
        write_lines(svg, lines, count, strokes);
    } else {
        svg->ok = false;
    }
    free(lines);
    free(strokes);
}

// Light is the square of a level, so in levels a blur is wider by the root of 2, and grows with the root of its light.
void plot_define_glow(Svg *svg, double glow) {
    double side = M_SQRT2 * min_int(svg->size.width, svg->size.height);
    svg_printf(svg,
               "<filter id=\"glow\" filterUnits=\"userSpaceOnUse\" x=\"0\" y=\"0\" width=\"%d\" height=\"%d\" "
               "color-interpolation-filters=\"sRGB\">\n",
               svg->size.width, svg->size.height);
    svg_printf(svg, "<feGaussianBlur stdDeviation=\"%.2f\" result=\"halo\"/>\n",
               hypot(GLOW_HALO * side, LIGHT_CELL / 2.0));
    svg_printf(svg, "<feGaussianBlur in=\"SourceGraphic\" stdDeviation=\"%.2f\"/>\n", GLOW_HAZE * side);
    svg_printf(svg, "<feComposite in2=\"halo\" operator=\"arithmetic\" k2=\"%.3f\" k3=\"%.3f\"/>\n",
               HAZE_GAIN * sqrt(glow), HALO_GAIN * sqrt(glow));
    svg_printf(svg, "<feComposite in=\"SourceGraphic\" operator=\"over\"/>\n</filter>\n");
}
