// Mixing two pictures, by the formulas of the W3C's Compositing and Blending Level 1.
#pragma once
#include "image/frame.h"

typedef enum {
    BLEND_NORMAL,
    BLEND_ADD,
    BLEND_SCREEN,
    BLEND_MULTIPLY,
    BLEND_OVERLAY,
    BLEND_DIFFERENCE,
    BLEND_LIGHTEN,
    BLEND_DARKEN
} BlendMode;

// In that order, NULL-terminated.
extern const char *const blend_mode_names[];

// How much of the top picture shows.
typedef struct {
    double amount;        // 0..1
    const uint8_t *matte; // a level for each pixel of the base, or NULL
} BlendShare;

// In both, a top picture of another size is scaled into the base's and centred, and the base shows round it.

// Lays `top` over `base`, which gets the result and shows where `top` is clear. `top` may be changed.
bool blend_over(Frame *base, Frame *top, BlendMode mode, BlendShare share, Error *error);

// The same for a top picture that stays as it is, with its corner at x, y. It may reach beyond the base.
bool blend_over_at(Frame *base, const Frame *top, int x, int y, BlendMode mode, BlendShare share, Error *error);

// Fades from `base` to `top`, alpha included. `top` gets the result.
bool blend_fade(const Frame *base, Frame *top, BlendShare share, Error *error);
