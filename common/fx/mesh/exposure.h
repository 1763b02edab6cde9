// Occlusion and soft shadow, worked out once for each pixel and shared by all the samples in it.
#pragma once
#include "fx/mesh/interleave.h"
#include "fx/mesh/surface.h"

enum { MESH_ROOM_RAYS = 8, MESH_KEY_RAYS = 4 };

// What the middle of a pixel shows.
typedef struct {
    Vector3 position;
    Vector3 normal;     // zero where the model is not
    MeshExposure share; // by this pixel's own share of the directions
    MeshExposure whole;
} MeshPixel;

typedef struct {
    const MeshStage *stage;
    MeshPixel *pixels;
    Vector3 room_directions[MESH_ROOM_RAYS * MESH_SHARES];
    Vector3 key_directions[MESH_KEY_RAYS * MESH_SHARES];
} MeshExposureMap;

// Release map->pixels with free().
bool mesh_exposure_map_make(MeshExposureMap *map, const MeshStage *stage, Error *error);

// Coordinates outside the picture give the nearest pixel inside.
static inline const MeshPixel *mesh_exposure_pixel(const MeshExposureMap *map, int x, int y) {
    Size size = map->stage->view.size;
    return map->pixels + (size_t)clamp_int(y, 0, size.height - 1) * (size_t)size.width +
           clamp_int(x, 0, size.width - 1);
}

// At a point that is seen in pixel x, y.
MeshExposure mesh_exposure_at(const MeshExposureMap *map, int x, int y, MeshHit hit, const MeshPoint *point);
