#include "fx/vectext/figure.h"

#include "base/array.h"
#include "base/maths.h"

#define CAPITAL_HEIGHT 21.0f
#define CUBE_HALF_SIDE 50.0f
#define BACK_BRIGHTNESS 0.12f
#define SIDE_BRIGHTNESS 0.04f
#define MOST_RING_STROKES 500000.0 // that the copies of a marquee's text add up to

// A surface that text is written on: flat and turned about the upright axis, or a ring.
typedef struct {
    float scale;    // units for each of the font's
    float distance; // from the origin
    double angle;   // radians
    bool ring;
    int only_line; // -1 for all
} Surface;

typedef struct {
    BeamList *beams;
    const Lettering *lettering;
    const Figure *figure;
    Error *error;
} Builder;

static Vector3 place(const Surface *surface, float x, float y, float inward) {
    double angle = surface->angle + (surface->ring ? x * surface->scale / surface->distance : 0);
    double along = surface->ring ? 0 : x * surface->scale, out = surface->distance - inward * surface->scale;
    return (Vector3){(float)(along * cos(angle) + out * sin(angle)), y * surface->scale,
                     (float)(along * sin(angle) - out * cos(angle))};
}

static bool add_beam(const Builder *builder, Vector3 from, Vector3 to, float brightness, int key) {
    Beam *beam = ARRAY_PUSH(builder->beams->items, builder->beams->count, builder->error);
    if (!beam)
        return false;
    *beam = (Beam){{from, to}, brightness, key};
    return true;
}

static bool add_stroke(const Builder *builder, const Surface *surface, PenStroke stroke, int key) {
    float depth = (float)builder->figure->depth * CAPITAL_HEIGHT;
    float top = surface->only_line >= 0
                    ? 0
                    : ((float)stroke.line - (float)(builder->lettering->lines - 1) / 2) * LETTERING_LINE_PITCH;
    Vector3 front[2], back[2];
    for (int end = 0; end < 2; end++) {
        front[end] = place(surface, stroke.x[end], top + stroke.y[end], 0);
        back[end] = place(surface, stroke.x[end], top + stroke.y[end], depth);
    }
    return add_beam(builder, front[0], front[1], 1, key) &&
           (depth == 0 || (add_beam(builder, back[0], back[1], BACK_BRIGHTNESS, key) &&
                           add_beam(builder, front[0], back[0], SIDE_BRIGHTNESS, key) &&
                           add_beam(builder, front[1], back[1], SIDE_BRIGHTNESS, key)));
}

// The last stroke of a reveal is drawn in part.
static bool write_on(const Builder *builder, const Surface *surface) {
    double shown = builder->figure->revealed * builder->lettering->stroke_count;
    for (int i = 0; i < shown; i++) {
        PenStroke stroke = builder->lettering->strokes[i];
        float part = (float)fmin(1, shown - i);
        stroke.x[1] = (float)lerp(stroke.x[0], stroke.x[1], part);
        stroke.y[1] = (float)lerp(stroke.y[0], stroke.y[1], part);
        if ((surface->only_line < 0 || stroke.line == surface->only_line) && !add_stroke(builder, surface, stroke, i))
            return false;
    }
    return true;
}

static float scale_to_fit(const Lettering *lettering, double width, double height, int lines) {
    return (float)fmin(width / fmax(lettering->width, 1), height / (lines * LETTERING_LINE_PITCH));
}

// Two or four lines take a face each, by turns; any other text is on every face.
static bool build_cube(const Builder *builder) {
    int lines = builder->lettering->lines;
    bool shared_out = lines == 2 || lines == 4;
    for (int face = 0; face < 4; face++) {
        Surface surface = {
            scale_to_fit(builder->lettering, 1.8 * CUBE_HALF_SIDE, 1.8 * CUBE_HALF_SIDE, shared_out ? 1 : lines),
            CUBE_HALF_SIDE, TAU * (face / 4.0 - builder->figure->turns), false, shared_out ? face % lines : -1};
        float half = CUBE_HALF_SIDE / surface.scale;
        const Vector3 corners[] = {place(&surface, half, -half, 0), place(&surface, -half, -half, 0),
                                   place(&surface, -half, half, 0), place(&surface, half, half, 0)};
        for (int edge = 0; edge < 3; edge++)
            if (!add_beam(builder, corners[edge], corners[edge + 1], 0.5f, -1 - 3 * face - edge))
                return false;
        if (!write_on(builder, &surface))
            return false;
    }
    return true;
}

// Short text goes round more than once, so that the ring is full. A narrow column of very many lines would take
// thousands of copies, too small to read, so some of those are left out.
static bool build_marquee(const Builder *builder) {
    const Lettering *lettering = builder->lettering;
    double radius = fmin(0.36 * builder->figure->width, 0.5 * builder->figure->height),
           length = lettering->width + CAPITAL_HEIGHT;
    int copies =
        (int)ceil(TAU * radius / length / (0.24 * builder->figure->height / (lettering->lines * LETTERING_LINE_PITCH)));
    int step = 1 + (int)((double)copies * lettering->stroke_count / MOST_RING_STROKES);
    for (int copy = 0; copy < copies; copy += step)
        if (!write_on(builder, &(Surface){(float)(TAU * radius / copies / length), (float)radius,
                                          TAU * (copy - builder->figure->turns) / copies, true, -1}))
            return false;
    return true;
}

bool figure_build(BeamList *beams, const Lettering *lettering, const Figure *figure, Error *error) {
    Builder builder = {beams, lettering, figure, error};
    if (figure->layout != LAYOUT_LINE)
        return figure->layout == LAYOUT_CUBE ? build_cube(&builder) : build_marquee(&builder);
    return write_on(&builder,
                    &(Surface){scale_to_fit(lettering, 0.76 * figure->width, 0.7 * figure->height, lettering->lines),
                               .only_line = -1});
}
