// The lines of the toon and wireframe styles.
#pragma once
#include "fx/mesh/exposure.h"

// Whether an outline may pass through this pixel.
bool mesh_ink_is_near(const MeshExposureMap *map, int x, int y);

// Whether a point of the picture is on an outline: a silhouette, a step in depth or a crease.
// `point` is what it shows, or NULL.
bool mesh_ink_is_outline(const MeshStage *stage, float x, float y, const MeshPoint *point);

// How much the lines along a face's edges cover a point of the picture, 0..1.
float mesh_ink_wire(const MeshStage *stage, float x, float y, int face);
