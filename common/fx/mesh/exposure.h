// Occlusion and soft shadow. They change slowly, so they are worked out on a grid of cells over the picture, and each
// sample takes them from the nearby cells that show the same surface.
#pragma once
#include "fx/mesh/interleave.h"
#include "fx/mesh/surface.h"

enum { MESH_ROOM_RAYS = 8, MESH_KEY_RAYS = 4 };

// What the middle of a cell shows.
typedef struct {
    Vector3 position;
    Vector3 normal;     // zero where the model is not
    MeshExposure share; // by this cell's own share of the directions
    MeshExposure whole;
} MeshCell;

typedef struct {
    const MeshStage *stage;
    int step; // pixels from one cell to the next; 1 in the styles that have outlines
    Size size;
    MeshCell *cells;
    Vector3 room_directions[MESH_ROOM_RAYS * MESH_SHARES];
    Vector3 key_directions[MESH_KEY_RAYS * MESH_SHARES];
} MeshExposureMap;

// Release map->cells with free().
bool mesh_exposure_map_make(MeshExposureMap *map, const MeshStage *stage, Error *error);

// Coordinates outside the grid give the nearest cell inside.
static inline const MeshCell *mesh_exposure_cell(const MeshExposureMap *map, int x, int y) {
    Size size = map->size;
    return map->cells + (size_t)clamp_int(y, 0, size.height - 1) * (size_t)size.width + clamp_int(x, 0, size.width - 1);
}

// At a point that is seen at x, y in the picture.
MeshExposure mesh_exposure_at(const MeshExposureMap *map, float x, float y, MeshHit hit, const MeshPoint *point);
