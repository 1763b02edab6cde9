// The colour of one point of the picture.
#pragma once
#include "fx/mesh/exposure.h"

// Linear, ready to show, and premultiplied. The background is not in it.
typedef struct {
    Vector3 color;
    float alpha;
    float shadow; // the opacity that the ground's shadow adds
} MeshSample;

// `is_near_ink` is what mesh_ink_is_near says of the pixel, in the styles that have outlines.
MeshSample mesh_shade(const MeshExposureMap *map, float x, float y, bool is_near_ink);
