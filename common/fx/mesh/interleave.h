// Interleaved sampling (Keller and Heidrich, 2001). One even set of directions is dealt out over a tile of 4x4 points,
// and a filter that weighs the 16 shares alike puts it together again. Nothing is random, so there is no noise.
#pragma once
#include "fx/mesh/vector.h"

enum { MESH_TILE_SIDE = 4, MESH_SHARES = MESH_TILE_SIDE * MESH_TILE_SIDE, MESH_TENT_RADIUS = MESH_TILE_SIDE - 1 };

static inline int mesh_share_at(int x, int y) {
    return (y & (MESH_TILE_SIDE - 1)) * MESH_TILE_SIDE + (x & (MESH_TILE_SIDE - 1));
}

// Along one axis; the weights add up to 1.
static inline float mesh_tent_weight(int offset) {
    return (float)(MESH_TILE_SIDE - (offset < 0 ? -offset : offset)) / MESH_SHARES;
}

// Point `index` of Fibonacci's spiral about the y axis, at height `y` on the unit sphere.
static inline Vector3 mesh_spiral_point(int index, double y) {
    double angle = index * TAU * (3 - sqrt(5)) / 2, radius = sqrt(1 - y * y);
    return (Vector3){(float)(radius * cos(angle)), (float)y, (float)(radius * sin(angle))};
}
