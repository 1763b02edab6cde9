// Bends a picture round an upright cylinder, whose near half is seen from the side and lit from the left.
#pragma once
#include "image/frame.h"

// The picture's width is the way round, and its middle column faces the viewer. `to` is as wide as the cylinder.
bool tower_wrap(Frame *to, const Frame *from, Error *error);
