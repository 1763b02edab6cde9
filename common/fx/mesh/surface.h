// The shape and the material at the point that a ray has hit.
#pragma once
#include "fx/mesh/scene.h"

// Rays start this far off a surface, in radii, so as not to hit it again.
#define MESH_SURFACE_GAP 2e-5f

// Both normals are on the side that the ray came from.
typedef struct {
    Vector3 position;
    Vector3 facet_normal, normal;
} MeshPoint;

MeshPoint mesh_surface_point(const MeshModel *model, MeshRay ray, MeshHit hit);

// Where rays toward the light start: on the curved surface that the normals describe, so that facets cast no shadows
// on each other (Hanika, 2021).
Vector3 mesh_surface_lifted(const MeshModel *model, MeshHit hit, const MeshPoint *point);

// A face's material in the stage's style and colour.
MeshMaterial mesh_surface_material(const MeshStage *stage, int face);

// Multiplies in the vertex colours and the textures, averaged over `width` radii, and applies the normal map.
void mesh_surface_paint(const MeshStage *stage, MeshHit hit, float width, MeshMaterial *material, MeshPoint *point);
