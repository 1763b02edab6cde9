// The shadow that a soft light overhead casts on the ground. It turns with the model, so it is worked out once.
#pragma once
#include "fx/mesh/tracer.h"

// A zeroed ground has no shadow.
typedef struct {
    float level;                   // its y
    float half_width, half_length; // of the map, along x and z
    int side;
    float *shadow;
} MeshGround;

// The map is as fine as a picture of this size needs.
bool mesh_ground_make(MeshGround *ground, const MeshModel *model, const MeshTracer *tracer, Size picture, Error *error);
void mesh_ground_free(MeshGround *ground);

// How dark the ground is where a ray from above meets it, 0..1.
float mesh_ground_shadow(const MeshGround *ground, MeshRay ray);
