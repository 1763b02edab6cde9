// Restates a glTF in the plain terms that assimp reads rightly: vertex data as floats, colours with alpha, a name of
// its own for each node, and WebP or AVIF as a texture's source.
#pragma once
#include "fx/mesh/file.h"

// What the restated file calls the buffer of converted data.
#define GLTF_FLOATS_NAME "bendkit-floats.bin"

// Fills two empty buffers. `restated` stays empty for a file that is not understood, which is left to assimp.
// Refuses an extension that the file needs and that is not drawn.
bool gltf_restate(const MeshFile *file, Buffer *restated, Buffer *floats, Error *error);
