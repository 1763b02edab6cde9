// Traces a picture, with more samples where there are edges.
#pragma once
#include "fx/mesh/scene.h"

// `out` has the size of the stage's view.
bool mesh_picture_trace(const MeshStage *stage, Frame *out, Error *error);
