// Lays part of a picture over a frame: moved, mirrored, scaled, turned and tinted.
#pragma once
#include "image/frame.h"

#include <math.h>

typedef struct {
    const Frame *picture; // RGBA
    Rect area;
} StampSource;

typedef struct {
    float x, y;          // of the centre
    float width, height; // negative to mirror
    float degrees;       // clockwise, after the rest
} StampPlace;

// A quick test that is true for all that show in rows [top, bottom), and false for most others.
static inline bool stamp_may_reach(StampPlace place, int top, int bottom) {
    float reach = (fabsf(place.width) + fabsf(place.height)) / 2 + 1;
    return place.y + reach >= top && place.y - reach <= bottom;
}

// Draws on rows [top, bottom) of an RGBA frame. `tint` holds factors of red, green, blue and alpha.
// As in Tiled, what is only moved goes to the nearest whole pixel, and anything else is sampled bilinearly.
void stamp_draw(Frame *frame, int top, int bottom, StampSource sprite, StampPlace place, const float tint[4]);
