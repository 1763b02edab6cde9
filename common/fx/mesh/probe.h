// Tells a model's format from its bytes, and finds the faults that assimp would pass over or be slow to meet:
// a file that ends early, and one that declares too many triangles.
#pragma once
#include "base/buffer.h"

typedef enum { MESH_FORMAT_OBJ, MESH_FORMAT_STL, MESH_FORMAT_PLY, MESH_FORMAT_GLTF, MESH_FORMAT_GLB } MeshFormat;

// `bytes` must be followed by a zero byte. Text that starts with a byte-order mark becomes UTF-8 without one.
// `extension` is the file's, or "", and only decides how a fault is worded.
bool mesh_probe(Buffer *bytes, const char *extension, MeshFormat *format, Error *error);
