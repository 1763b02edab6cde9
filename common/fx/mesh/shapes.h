// Triangles for what has none: points, lines, and the built-in scene.
#pragma once
#include "fx/mesh/model.h"

// Turns a fitted model's points into balls and its lines into rods, and fits it again.
bool mesh_shapes_thicken(MeshModel *model, Error *error);

// Fills an empty model with milky and mirrored balls, and fits it. `rings` sets how finely they are divided.
bool mesh_shapes_demo(MeshModel *model, uint64_t seed, int rings, Error *error);
