// Draws a wall as moulded bricks, lit from the top left.
#pragma once
#include "fx/brickify/wall.h"

// Each stud takes `side` pixels.
bool bricks_draw(Frame *out, const Wall *wall, int side, Error *error);
