// The materials of an assimp scene, in glTF's terms, and the images that they use.
#pragma once
#include "fx/mesh/model.h"
#include "fx/mesh/probe.h"

struct aiScene;

// They keep their indices. One more follows them: plain white, for faces that vertex colours alone paint.
bool mesh_import_materials(const struct aiScene *scene, MeshFormat format, MeshModel *model, Error *error);
