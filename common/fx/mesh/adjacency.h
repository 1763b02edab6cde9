// What follows from the faces that meet at a point: smooth normals, and the edges that a wireframe leaves out.
#pragma once
#include "fx/mesh/model.h"

typedef struct {
    double crease_degrees; // faces that meet at a larger angle keep a sharp edge
    bool replaces_normals; // also those that the model has
    bool hides_edges;      // those inside flat areas, and the diagonals of quadrilaterals
} MeshAdjacencyWork;

// The model is fitted, and holds only triangles. Fails if none of them has an area.
bool mesh_adjacency_apply(MeshModel *model, MeshAdjacencyWork work, Error *error);
