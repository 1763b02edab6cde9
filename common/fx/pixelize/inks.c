#include "fx/pixelize/inks.h"

#include "base/maths.h"

#include <stdlib.h>

// A palette is a ramp if its colours lie within this of the line from its darkest to its lightest, in Oklab.
#define RAMP_TOLERANCE 0.05f
// And if it spans this much lightness.
#define RAMP_LEAST_SPAN 0.2f
// How far a ramp's colours are taken to be evenly spaced, so that each gets its share of the picture.
#define RAMP_EVENNESS 0.25

static bool same_rgb(Color a, Color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static int find_color(const Color *colors, int count, Color color) {
    for (int i = 0; i < count; i++)
        if (same_rgb(colors[i], color))
            return i;
    return -1;
}

bool inks_check_palette(const Palette *palette, Error *error) {
    int count = 0;
    for (int i = 0; i < palette->count; i++)
        count += find_color(palette->colors, i, palette->colors[i]) < 0;
    if (count < 2)
        return FAIL(error, "holds only one colour, and a picture needs at least two");
    if (count > INDEXED_MAX_COLORS)
        return FAIL(error, "holds %d colours, over the limit of %d", count, INDEXED_MAX_COLORS);
    return true;
}

bool inks_cover_picture(const Palette *palette, const Frame *picture) {
    int step = levels_sample_step(picture);
    for (int y = 0; y < picture->height; y += step) {
        for (int x = 0; x < picture->width; x += step) {
            Color color = frame_get(picture, x, y);
            if (color.a > 0 && find_color(palette->colors, palette->count, color) < 0)
                return false;
        }
    }
    return true;
}

static LinearRgb light_of(Color color) {
    return (LinearRgb){color_to_linear(color.r / 255.0f), color_to_linear(color.g / 255.0f),
                       color_to_linear(color.b / 255.0f)};
}

static int compare_luminance(const void *a, const void *b) {
    float first = inks_luminance(light_of(*(const Color *)a)), second = inks_luminance(light_of(*(const Color *)b));
    return (first > second) - (first < second);
}

static bool is_ramp(const Inks *inks) {
    const Oklab *labs = inks->labs;
    int last = inks->count - 1;
    if (labs[last].l - labs[0].l < RAMP_LEAST_SPAN)
        return false;
    for (int i = 1; i < last; i++) {
        float t = clampf((labs[i].l - labs[0].l) / (labs[last].l - labs[0].l), 0, 1);
        float off_a = labs[i].a - (float)lerp(labs[0].a, labs[last].a, t);
        float off_b = labs[i].b - (float)lerp(labs[0].b, labs[last].b, t);
        if (hypotf(off_a, off_b) > RAMP_TOLERANCE)
            return false;
    }
    return true;
}

// The grey level, 0..1, that is as bright as an ink.
static double ink_level(const Inks *inks, int index) {
    return color_from_linear(inks_luminance(inks->lights[index]));
}

static double level_in_range(const Inks *inks, double share) {
    return lerp(ink_level(inks, 0), ink_level(inks, inks->count - 1), share);
}

static void fit_ramp(Inks *inks, const Levels *levels) {
    enum { KNOTS = 256 };
    float curve[KNOTS + 1];
    for (int i = 0; i < KNOTS; i++) {
        double share = levels ? levels_balance(*levels, (float)i) : 0, rank = share * (inks->count - 1);
        int below = min_int((int)rank, inks->count - 2);
        double by_rank = lerp(ink_level(inks, below), ink_level(inks, below + 1), rank - below);
        curve[i] = levels ? (float)lerp(level_in_range(inks, share), by_rank, RAMP_EVENNESS) : (float)i / 255;
    }
    curve[KNOTS] = curve[KNOTS - 1];
    for (int i = 0; i <= INKS_LUMINANCE_STEPS; i++) {
        float root = (float)i / INKS_LUMINANCE_STEPS, level = clampf(255 * color_from_linear(root * root), 0, 255);
        int knot = (int)level;
        inks->ramp_lights[i] = color_to_linear((float)lerp(curve[knot], curve[knot + 1], level - (float)knot));
    }
}

void inks_prepare(Inks *inks, const Palette *palette, const Levels *levels, bool may_be_ramp) {
    inks->count = 0;
    for (const Color *color = palette->colors; color < palette->colors + palette->count; color++)
        if (find_color(inks->colors, inks->count, *color) < 0)
            inks->colors[inks->count++] = (Color){color->r, color->g, color->b, 255};
    qsort(inks->colors, (size_t)inks->count, sizeof(Color), compare_luminance);
    for (int i = 0; i < inks->count; i++) {
        inks->lights[i] = light_of(inks->colors[i]);
        inks->labs[i] = color_to_oklab(inks->colors[i]);
    }
    inks->is_fitted = levels;
    inks->is_ramp = may_be_ramp && is_ramp(inks);
    for (int i = 0; i < 256; i++) {
        double level = levels && !inks->is_ramp ? level_in_range(inks, levels_stretch(*levels, (float)i)) : i / 255.0;
        inks->linear[i] = color_to_linear((float)level);
    }
    if (!inks->is_ramp)
        return;
    for (int i = 0; i < inks->count; i++) {
        float grey = inks_luminance(inks->lights[i]);
        inks->lights[i] = (LinearRgb){grey, grey, grey};
        inks->labs[i] = color_linear_to_oklab(grey, grey, grey);
    }
    fit_ramp(inks, levels);
}

int inks_nearest(const Inks *inks, Oklab lab) {
    int best = 0;
    float least = INFINITY;
    for (int i = 0; i < inks->count; i++) {
        float distance = inks_distance(inks->labs[i], lab);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}
