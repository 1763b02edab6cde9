// The faces of an assimp scene, each where its node, or its skin's joints, put it.
#pragma once
#include "fx/mesh/model.h"
#include "fx/mesh/probe.h"

struct aiScene;

// Call first: the others, and assimp's own steps, trust the indices.
bool mesh_import_check_indices(const struct aiScene *scene, Error *error);
bool mesh_import_has_polygons(const struct aiScene *scene);

// The scene has no polygons left, and the model has its materials.
bool mesh_import_faces(const struct aiScene *scene, MeshFormat format, MeshModel *model, Error *error);
