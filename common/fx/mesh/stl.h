// A binary STL with no colours is only a list of corners. It is what scanners and printers make, often with millions of
// triangles, so it is read here, and not by assimp in a child process.
#pragma once
#include "fx/mesh/model.h"

enum { STL_COUNT_AT = 80, STL_HEADER_BYTES = 84, STL_FACET_BYTES = 50 };

// The size that a binary STL's header gives its file.
size_t mesh_stl_declared_bytes(const Buffer *bytes);

// Of an STL that mesh_probe has passed.
bool mesh_stl_is_plain(const Buffer *bytes);
bool mesh_stl_read_plain(const Buffer *bytes, MeshModel *model, Error *error);
