// A model file's faces and materials, by way of assimp, which may crash on a damaged file; see loader.h.
#pragma once
#include "fx/mesh/file.h"
#include "fx/mesh/model.h"

// Fills an empty model, in the file's own axes and units, with its images named but not decoded.
// `missing` gets the reason why the first file that it names could not be read, if one could not.
bool mesh_import(const MeshFile *file, MeshModel *model, Buffer *missing, Error *error);
