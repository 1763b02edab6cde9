// Colour keys: which pixels are of a screen's colour, and taking that colour out of the edge of what stands before it.
#pragma once
#include "image/frame.h"

typedef struct {
    Color color;
    double reach; // the distance in Oklab at which a colour is half in
} KeyRule;

// Fills a level for each pixel. *screen is the colour that the key turned out to have in this picture: a screen is
// seldom just the colour that is named.
bool key_levels(uint8_t *levels, const Frame *frame, KeyRule rule, Color *screen, Error *error);

// For a red, green or blue screen. Beside what is keyed, the screen's share of each pixel moves from the writable
// frame into its level.
bool key_unmix_edge(uint8_t *levels, Frame *frame, Color screen, Error *error);
