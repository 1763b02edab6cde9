// The sRGB curve by table, for colours that are converted once for each ray.
#pragma once
#include "fx/mesh/vector.h"

// Call before the others. Any thread may, any number of times.
void mesh_srgb_prepare(void);

Vector3 mesh_srgb_decode(Color color);

// Clips to 0..1.
Color mesh_srgb_encode(Vector3 linear, float alpha);
