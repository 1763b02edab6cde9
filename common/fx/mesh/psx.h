// Draws as the first PlayStation did: about 240 lines, vertices on whole pixels, light worked out at the vertices,
// unfiltered textures with no perspective correction, and five dithered bits for each colour.
#pragma once
#include "fx/mesh/scene.h"

// The size to draw at, for a picture of this size.
Size mesh_psx_size(Size picture);

// The stage's view has that size, and `out` the picture's.
bool mesh_psx_draw(const MeshStage *stage, Frame *out, Error *error);
