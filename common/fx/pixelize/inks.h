// A palette made ready for dithering, with the tone curve that fits a picture to it.
#pragma once
#include "image/color/indexed.h"
#include "image/color/levels.h"
#include "image/color/palette.h"

// Red, green and blue as linear light, 0..1. The fourth lane is 0.
typedef float LinearRgb __attribute__((vector_size(16)));

enum { INKS_LUMINANCE_STEPS = 4095 };

typedef struct {
    int count;
    Color colors[INDEXED_MAX_COLORS]; // opaque, and each once
    // What they are matched by. If the palette is a ramp, such as four greens, these are greys of the same luminance.
    LinearRgb lights[INDEXED_MAX_COLORS];
    Oklab labs[INDEXED_MAX_COLORS];
    bool is_ramp, is_fitted;
    float linear[256];                           // of each level, through the tone curve unless the palette is a ramp
    float ramp_lights[INKS_LUMINANCE_STEPS + 1]; // a ramp's tone curve, by the square root of luminance
} Inks;

// Refuses a palette with under 2 or over INDEXED_MAX_COLORS different colours.
bool inks_check_palette(const Palette *palette, Error *error);

// `levels` are the picture's, or NULL to leave its tones alone. `may_be_ramp` allows matching by lightness alone.
void inks_prepare(Inks *inks, const Palette *palette, const Levels *levels, bool may_be_ramp);

// Whether the picture is drawn in the palette's colours already.
bool inks_cover_picture(const Palette *palette, const Frame *picture);

static inline float inks_luminance(LinearRgb light) {
    return 0.2126f * light[0] + 0.7152f * light[1] + 0.0722f * light[2];
}

// The light that a colour of the picture is to give.
static inline LinearRgb inks_wanted(const Inks *inks, Color color) {
    LinearRgb light = {inks->linear[color.r], inks->linear[color.g], inks->linear[color.b]};
    if (!inks->is_ramp)
        return light;
    float grey = inks->ramp_lights[(int)(__builtin_sqrtf(inks_luminance(light)) * INKS_LUMINANCE_STEPS + 0.5f)];
    return (LinearRgb){grey, grey, grey};
}

// A squared distance in which hue and chroma count for more than in plain Oklab, whose greys lie close to everything.
static inline float inks_distance(Oklab p, Oklab q) {
    const float chroma_weight = 1.5f;
    return (p.l - q.l) * (p.l - q.l) + chroma_weight * ((p.a - q.a) * (p.a - q.a) + (p.b - q.b) * (p.b - q.b));
}

int inks_nearest(const Inks *inks, Oklab lab);
