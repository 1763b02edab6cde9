// A picture moved, scaled and turned, as it is to lie on another.
#pragma once
#include "image/frame.h"

// In the pixels of what it lies on.
typedef struct {
    double x, y;          // of its middle
    double width, height; // before it is turned
    double degrees;       // clockwise
    bool is_moving;       // so it goes between pixels; else an upright picture goes to the nearest whole ones
    bool fills;           // it is known to cover the ground, and so needs no rim
} LayerPlace;

// The part that shows, and where its corner goes. Its frame is empty if nothing shows.
typedef struct {
    Frame frame;
    int x, y;
} PlacedPicture;

bool placement_draw(PlacedPicture *placed, const Frame *picture, const LayerPlace *placement, Size ground,
                    Error *error);
