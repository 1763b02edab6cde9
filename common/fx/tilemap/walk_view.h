// A world seen from within.
#pragma once
#include "fx/tilemap/lighting.h"
#include "fx/tilemap/route.h"

// `fov` is the angle across the picture's longer side, in degrees.
bool walk_view_draw(Frame *out, Size size, const BlockWorld *world, const Lighting *lighting, Pose pose, double fov,
                    Error *error);
