// Bends a picture round an upright cylinder, whose near half is seen from a little above and lit from the upper left.
#pragma once
#include "image/frame.h"

// Turns an RGBA frame, whose alpha says how far each pixel stands out from the wall, into the relief that tower_wrap
// takes: red becomes the light that reaches the pixel past the ledges.
void tower_shade_relief(Frame *relief);

// The width of the tower, ledges included, for a picture whose width is the way round.
int tower_width(int way_round);

typedef struct {
    const Frame *picture, *relief;
    double right, down; // how far they are rolled, in their pixels; at 0, their middle column faces the viewer
    int scale;
} Tower;

// Draws `size` from the top left of the tower, which is `scale` times its own width and the picture's height.
bool tower_wrap(Frame *to, Size size, const Tower *tower, Error *error);
